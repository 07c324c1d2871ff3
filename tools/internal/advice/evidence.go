package advice

import (
	"slices"
	"strings"
	"sync"
	"time"

	"neaten/sandbox"
	"neaten/sandbox/wordlist"
)

const (
	week  = 7 * day
	month = 30 * day
	year  = 365 * day
)

// Arrival is a remark for the trash row of an old item that has only just arrived, or "".
// In a root that is new itself, such as a restored backup, everything has just arrived, and that tells nothing.
func (a *Advisor) Arrival(item *sandbox.Item) string {
	weekAgo := a.snapshot.Now().Add(-week).UnixNano()
	if root := a.snapshot.Root().Identity().Born; root == 0 || root > weekAgo || !a.isDated(item) {
		return ""
	}
	return arrival(item.Members[0].Identity().Born, item.Modified, a.snapshot.Now())
}

func arrival(born int64, modified, now time.Time) string {
	if now.Sub(time.Unix(0, born)) > week || now.Sub(modified) < month {
		return ""
	}
	return "it arrived only this week, though it is dated " + modified.Format(time.DateOnly)
}

func (a *Advisor) age(item *sandbox.Item) time.Duration {
	return sandbox.Age(item.Modified, a.snapshot.Now())
}

func (a *Advisor) isDated(item *sandbox.Item) bool {
	return sandbox.PlausibleDate(item.Modified, a.snapshot.Now())
}

// untouched words an item's age: "untouched for 9 months".
func (a *Advisor) untouched(item *sandbox.Item) string { return untouchedFor(a.age(item)) }

func untouchedFor(age time.Duration) string {
	unit, name := day, "day"
	switch {
	case age >= 2*year:
		unit, name = year, "year"
	case age >= 2*month:
		unit, name = month, "month"
	}
	return "untouched for " + sandbox.FormatCount(int(age/unit), name)
}

// shown is a keeper's name, with its folders unless it sits beside the item.
func shown(keeper sandbox.Path, item *sandbox.Item) string {
	if keeper.Folder() == item.Path.Folder() {
		return keeper.Name()
	}
	return string(keeper)
}

var backupWords = sync.OnceValue(func() []string { return wordlist.Section(backupList, "") })

func looksLikeBackup(name string) bool {
	name = sandbox.Fold(name)
	return slices.ContainsFunc(backupWords(), func(word string) bool { return strings.Contains(name, word) })
}

// withBackupRemark warns of what may be the only copy of something.
func withBackupRemark(reason string, item *sandbox.Item) string {
	if looksLikeBackup(item.Path.Name()) {
		return reason + "; it looks like a backup"
	}
	return reason
}
