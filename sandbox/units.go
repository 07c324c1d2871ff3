package sandbox

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/unicode/norm"

	"neaten/sandbox/hint"
	"neaten/sandbox/internal/classify"
)

const (
	day   = 24 * time.Hour
	month = 30 * day
	year  = 365 * day
)

var (
	quantity = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\d[\d.,]*|\.\d+|an? |one )\s*([a-z]*)$`)
	})
	thousands = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`) })
)

// splitQuantity reads "1.5 GB", "1,5gb", "1,000 days", "a year" and the full-width "５００ＭＢ".
func splitQuantity(text string) (number float64, unit string, ok bool) {
	parts := quantity().FindStringSubmatch(strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(text)), " ")))
	if parts == nil {
		return 0, "", false
	}
	digits := parts[1]
	switch {
	case strings.HasSuffix(digits, " "):
		digits = "1"
	case thousands().MatchString(digits):
		digits = strings.ReplaceAll(digits, ",", "")
	}
	number, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	return number, parts[2], err == nil
}

// ParseSize reads a size as people type it: "1.5GB", "500 mb", "2 GiB", or a bare number of bytes.
func ParseSize(text string) (int64, error) {
	number, unit, ok := splitQuantity(text)
	if spelt, found := strings.CutSuffix(strings.TrimSuffix(unit, "s"), "byte"); found {
		unit = map[string]string{"": "b", "kilo": "kb", "mega": "mb", "giga": "gb", "tera": "tb"}[spelt]
		ok = ok && unit != ""
	}
	scale, err := humanize.ParseBytes("1" + unit)
	if size := math.Round(number * float64(scale)); ok && err == nil && size < math.MaxInt64 {
		return int64(size), nil
	}
	return 0, hint.Errorf("write it like 500MB or 1.5 GB", "%q is not a size", text)
}

// ParseAge reads an age as people type it: "90d", "6 months", "2 years". A month is 30 days and a year 365.
// A bare "m" is refused, since it could be minutes or months.
func ParseAge(text string) (time.Duration, error) {
	number, unit, ok := splitQuantity(strings.TrimSuffix(strings.TrimSpace(text), " ago"))
	scale := ageUnit(unit)
	if ok && number == 0 && unit == "" {
		return 0, nil
	}
	if age := number * float64(scale); ok && scale != 0 && age < math.MaxInt64 {
		return time.Duration(age), nil
	}
	if ok && unit == "m" {
		return 0, hint.Errorf(fmt.Sprintf("write %vmin or %vmo", number, number), "%q could be minutes or months", text)
	}
	return 0, hint.Errorf("write it like 90d, 6mo or 2 years", "%q is not an age", text)
}

func ageUnit(unit string) time.Duration {
	switch unit {
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	case "min", "mins", "minute", "minutes":
		return time.Minute
	case "h", "hr", "hrs", "hour", "hours":
		return time.Hour
	case "d", "day", "days":
		return day
	case "w", "wk", "wks", "week", "weeks":
		return 7 * day
	case "mo", "mos", "month", "months":
		return month
	case "y", "yr", "yrs", "year", "years":
		return year
	}
	return 0
}

// ParseMoment reads an age before now, or the start of a local day, month or year.
func ParseMoment(text string, now time.Time) (time.Time, error) {
	text = strings.TrimSpace(text)
	for _, layout := range []string{time.DateOnly, "2006/01/02", "2006-01", "2006", time.RFC3339} {
		if moment, err := time.ParseInLocation(layout, text, now.Location()); err == nil && moment.Year() >= 1900 {
			return moment, nil
		}
	}
	age, err := ParseAge(text)
	if err != nil {
		return time.Time{}, hint.Errorf("write it like 90d, 2 years or 2024-06-30", "%q is not an age or a date", text)
	}
	return now.Add(-age), nil
}

// FormatSize writes a size in decimal units: "812 B", "3.4 MB", "52 MB", "14.0 GB".
func FormatSize(bytes int64) string {
	if bytes < 1000 {
		return strconv.FormatInt(bytes, 10) + " B"
	}
	const units = "kMGTPE"
	size, unit := float64(bytes)/1000, 0
	for ; size >= 999.5; unit++ {
		size /= 1000
	}
	decimals := 0
	if size < 9.95 || unit >= 2 && size < 99.95 {
		decimals = 1
	}
	return strconv.FormatFloat(size, 'f', decimals, 64) + " " + units[unit:unit+1] + "B"
}

// FormatAge writes an age in its largest whole unit: "today", "12 d", "9 mo", "2 y".
func FormatAge(age time.Duration) string {
	switch {
	case age < day:
		return "today"
	case age < 2*month:
		return strconv.Itoa(int(age/day)) + " d"
	case age < year:
		return strconv.Itoa(int(age/month)) + " mo"
	}
	return strconv.Itoa(int(age/year)) + " y"
}

// PlausibleDate reports whether a file can really have this date: from 1800 on, and at most a year ahead.
// Nothing is concluded from other dates.
func PlausibleDate(date, now time.Time) bool { return classify.PlausibleDate(date, now) }

// Age is the time since date, or zero if the date is not plausible.
func Age(date, now time.Time) time.Duration { return classify.Age(date, now) }
