package planner

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"neaten/sandbox"
)

// bound is how a measure limits things. The zero bound is a measure by itself: "from 2023", "6 months old".
type bound string

const (
	more, less, larger, smaller         bound = "more", "less", "larger", "smaller"
	older, newer, after, until, between bound = "older", "newer", "after", "until", "between"
)

// measure reads a condition on size, age or date.
func (p *parser) measure() bool {
	return p.try(func() bool {
		start := p.at
		t, isBound := p.take(inBound)
		b := bound(t.value)
		p.took(inRoughly)
		if !isBound && p.nextIs(nounRoles...) {
			return false
		}
		var limits thing
		if !p.try(func() bool { return p.dates(b, &limits) }) && !p.try(func() bool { return p.age(b, &limits) }) && !p.size(b, &limits) {
			return false
		}
		it, fits := p.thing().narrowed(limits)
		if *p.thing() = it; !fits {
			p.hedge = p.since(start)
		}
		return true
	})
}

// tookEnding reads the "or older" of "a year or older", unless it starts the next measure.
func (p *parser) tookEnding(r role) bool {
	return p.try(func() bool { return p.took(r) && p.peek().key != "than" })
}

// sinceLastUse takes a moment as the last use, if the request is about that: "not opened in a year".
func (p *parser) sinceLastUse(moment string, limits *thing) bool {
	switch {
	case p.things == nil || p.thing().OlderThan+p.thing().UnusedSince != "":
	case p.thing().qualities&unopened != 0:
		limits.UnusedSince = moment
	case p.thing().qualities&unchanged != 0:
		limits.OlderThan = moment
	}
	return limits.hasLimits()
}

func (p *parser) age(b bound, limits *thing) bool {
	isPast := p.took(inPast)
	text, ok := p.quantity(func(text string) bool {
		age, err := sandbox.ParseAge(text)
		return err == nil && age > 0 && (b != "" || age >= time.Hour)
	})
	if key := p.peek().key; !ok && (isPast || b != "") && slices.Contains([]string{"hour", "day", "week", "month", "year"}, key) {
		text, ok = "1 "+key, true
		p.at++
	}
	if !ok || b == larger || b == smaller || b == between {
		return false
	}
	p.tookEnding(inOrMore)
	isLess := p.tookEnding(inOrLess) || b == less || b == newer || isPast && b != older
	switch {
	case p.sinceLastUse(text, limits):
	case isLess:
		limits.NewerThan = text
	default:
		limits.OlderThan = text
	}
	return true
}

func (p *parser) size(b bound, limits *thing) bool {
	isSize := func(text string) bool {
		_, err := sandbox.ParseSize(text)
		return err == nil && (b != "" || strings.Contains(text, "b"))
	}
	text, ok := p.quantity(isSize)
	switch {
	case !ok || b == older || b == newer || b == after:
		return false
	case b == between:
		p.took(roleAnd)
		limits.LargerThan = text
		limits.SmallerThan, ok = p.quantity(isSize)
	case p.tookEnding(inOrLess) || b == less || b == smaller || b == until:
		limits.SmallerThan = text
	default:
		p.tookEnding(inOrMore)
		limits.LargerThan = text
	}
	return ok
}

// quantity reads a number with its unit: "90d", "6+ months", "30-day-old", "a couple of years", "half a gig".
func (p *parser) quantity(valid func(string) bool) (text string, ok bool) {
	plain := strings.NewReplacer("+", "", "~", "", "-old", "", "-", " ", "gigs", "gb", "gbs", "gb", "mbs", "mb")
	first := plain.Replace(p.peek().key)
	ok = p.try(func() bool {
		amount := first
		if t, isWord := p.take(roleNumber, inOne); isWord {
			amount = t.value
		} else {
			p.at++
		}
		text = amount + " " + plain.Replace(p.peek().key)
		p.at++
		return p.at <= len(p.words) && !strings.HasSuffix(text, " ") && text[len(text)-1] >= 'a' && valid(text)
	})
	if !ok && first != "" && first[len(first)-1] >= 'a' && valid(first) {
		p.at++
		return first, true
	}
	return text, ok
}

func (p *parser) dates(b bound, limits *thing) bool {
	start, end, ok := p.date()
	if !ok || b == larger || b == smaller {
		return false
	}
	p.try(func() bool {
		if !p.took(inRange) && (b != between || !p.took(roleAnd)) {
			return false
		}
		first, last, ok := p.date()
		// "from 2019 to 2020" may end in the destination of a move.
		if !ok || p.verb == move && p.to == "" && b != between && p.atBreak() {
			return false
		}
		if start.After(first) { // "March to May 2024" names its year once
			start = start.AddDate(first.Year()-start.Year(), 0, 0)
		}
		end = last
		return true
	})
	from, to := start.Format(time.DateOnly), end.Format(time.DateOnly)
	switch {
	case p.sinceLastUse(from, limits):
	case b == older || b == more:
		limits.Until = from
	case b == until || p.tookEnding(inOrMore) && p.words[p.at-1].key != "ago":
		limits.Until = to
	case b == after:
		limits.From = to
	case b == newer || b == less || p.tookEnding(inOrLess):
		limits.From = from
	default:
		limits.From, limits.Until = from, to
	}
	return true
}

// date reads a year, a month, a week or a day, and gives its start and the start of the next.
func (p *parser) date() (start, end time.Time, ok bool) {
	now := p.names.snapshot.Now()
	if t, ok := p.take(inPeriod); ok {
		unit, back := strings.CutPrefix(t.value, "last ")
		if start, end = period(now, unit); back {
			start, end = period(start.AddDate(0, 0, -1), unit)
		}
		return start, end, true
	}
	for layout, unit := range map[string]string{"2006": "year", "2006-01": "month", "2006/01": "month", time.DateOnly: "day", "2006/01/02": "day"} {
		if t, err := time.Parse(layout, p.peek().key); err == nil && t.Year() >= 1970 && t.Year() < 2100 {
			p.at++
			start, end = period(t, unit)
			return start, end, true
		}
	}
	ok = p.try(func() bool {
		start, end = p.monthByName(now)
		return !start.IsZero()
	})
	return start, end, ok
}

// monthByName reads "June", "June 2026", "3 June" or "June 3rd, 2026". Without a year it is the latest that has begun.
func (p *parser) monthByName(now time.Time) (start, end time.Time) {
	isLast, isBare := p.took(inPast), p.previous != roleFrom && p.previous != roleIn && (p.at == 0 || !p.words[p.at-1].is(inBound, inRange))
	day, w := p.numberUpTo(1, 31), p.peek()
	t, ok := p.take(inMonth)
	if !ok {
		return start, end
	}
	month, _ := strconv.Atoi(t.value)
	if day == 0 {
		day = p.numberUpTo(1, 31)
	}
	year := p.year(now)
	if year+day == 0 && isBare && w.key == "may" && (!w.isName() || p.isEmpty()) {
		return start, end
	}
	start = time.Date(cmp.Or(year, now.Year()), time.Month(month), max(day, 1), 0, 0, 0, 0, now.Location())
	if year == 0 && (start.After(now) || isLast && start.Month() == now.Month()) {
		start = start.AddDate(-1, 0, 0)
	}
	if day != 0 {
		return period(start, "day")
	}
	return period(start, "month")
}

// year reads the one that follows a month, or returns zero.
func (p *parser) year(now time.Time) (year int) {
	p.try(func() bool {
		if t, ok := p.take(inPeriod); ok {
			year = map[string]int{"year": now.Year(), "last year": now.Year() - 1}[t.value]
		} else {
			p.took(roleComma)
			year = p.numberUpTo(1970, 2099)
		}
		return year != 0
	})
	return year
}

// numberUpTo returns zero, and reads nothing, unless a number in the range is next. It may be written as "3rd".
func (p *parser) numberUpTo(least, most int) int {
	n, err := strconv.Atoi(strings.TrimRight(p.peek().key, "stndrh"))
	if err != nil || n < least || n > most {
		return 0
	}
	p.at++
	return n
}

// period is the day, week, month or year that holds a moment. A week starts on Monday.
func period(moment time.Time, unit string) (start, end time.Time) {
	start = time.Date(moment.Year(), moment.Month(), moment.Day(), 0, 0, 0, 0, moment.Location())
	switch unit {
	case "week":
		start = start.AddDate(0, 0, -(int(start.Weekday())+6)%7)
		return start, start.AddDate(0, 0, 7)
	case "month":
		start = start.AddDate(0, 0, 1-start.Day())
		return start, start.AddDate(0, 1, 0)
	case "year":
		start = start.AddDate(0, 0, 1-start.YearDay())
		return start, start.AddDate(1, 0, 0)
	}
	return start, start.AddDate(0, 0, 1)
}
