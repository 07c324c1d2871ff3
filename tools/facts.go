package tools

import (
	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/tools/internal/survey"
)

// Facts are the typed findings beside a result's text. They hold real names, so they never leave the machine.
// Each tool fills the fields that name it.
type Facts struct {
	// Error says why the call failed, if it did.
	Error string
	// Err is the error whose text Error is.
	Err error
	// Folder is the one that the call was about, as the disk spells it. All tools but review_plan and finish.
	Folder sandbox.Path

	// Matched sums the items that the call chose: list_directory, find_old_files, move_files and delete_files.
	// For withdraw_rows it sums the rows taken back.
	Matched Share
	// Items are the biggest of them, at most 20: list_directory, find_old_files and find_items.
	Items []Listed

	// Survey is analyze_directory's.
	Survey Survey
	// Categories has every trash category but requested, in order, the empty ones too: suggest_deletions.
	// It leaves out what the person has rejected, and the deep categories unless the call asked for them.
	Categories []Share

	// Planned sums, by group, the matched items that now have the row that was asked for, whether it is new or not,
	// and Refused the others, by reason: move_files and delete_files. For review_plan, Planned is all the open rows.
	// For withdraw_rows, Refused sums the rows that are the person's to change.
	Planned []Group
	Refused []Share
	// Protected says why the first 20 of the refused items that are protected are so: move_files and delete_files.
	Protected []sandbox.Cause
	// Copies counts the duplicates that have a trash row instead of the move that was asked for: move_files.
	Copies int
	// Dates counts the items whose folder was filled from a date, by where that date came from: move_files.
	Dates map[sandbox.DateSource]int
	// Left sums the root's loose items that have no row, by reason: review_plan.
	Left []Share
	// Rejected counts the rows that the person has rejected: review_plan.
	Rejected int
	// Keeps are those that are still in force: release_items.
	Keeps []Keep
}

// Share is a number of things with their size: a Label, a Count and Bytes.
// Lists of shares are biggest first, unless they have an order of their own.
type Share survey.Share

// Listed is one item of a listing: its Path, Bytes and the time when it was Modified.
type Listed survey.Listed

// Duplicates are files that look alike or, if Verified, have the same bytes: their Paths, and the Bytes of one.
type Duplicates survey.Duplicates

// Survey says where a folder's space is. It counts files at any depth.
type Survey struct {
	Files int
	Bytes int64
	// Loose sums the files directly in the folder.
	Loose Share
	// Kinds and Folders are biggest first; Ages and Sizes go from the least to the greatest.
	// Ages ends with one more share if there are files whose date cannot be right.
	Kinds, Ages, Sizes, Folders []Share
	// Largest are the biggest files outside sealed folders, at most five.
	Largest    []Listed
	Duplicates []Duplicates
	Unread     []sandbox.Unread
	// Deep is as Kit.AtStake. Only Kit.Survey fills it.
	Deep Share
}

// maxListed bounds Facts.Items.
const maxListed = 20

// Group sums rows. Its label is the category of trash rows, and the destination of moves.
type Group struct {
	Share
	Action plan.Action
	// Library is set for moves to one. The label is then a path from its top.
	Library sandbox.Library
	// Safe counts the rows that need no look, and Blocked the rows that cannot be carried out as things stand.
	Safe, Blocked int
}

// The functions below give the values of the internal packages the types that this one exports.

func exportGroups(groups []plan.Group) []Group {
	return convert(groups, func(g plan.Group) Group {
		share := Share{Label: g.Name, Count: g.Count, Bytes: g.Bytes}
		return Group{Share: share, Action: g.Action, Library: g.Library, Safe: g.Safe, Blocked: g.Blocked}
	})
}

func exportShares(shares []survey.Share) []Share {
	return convert(shares, func(s survey.Share) Share { return Share(s) })
}

func exportListed(listed []survey.Listed) []Listed {
	return convert(listed[:min(len(listed), maxListed)], func(l survey.Listed) Listed { return Listed(l) })
}

func exportSurvey(s survey.Survey) Survey {
	return Survey{
		Files: s.Files, Bytes: s.Bytes, Loose: Share(s.Loose), Largest: exportListed(s.Largest), Unread: s.Unread,
		Kinds: exportShares(s.Kinds), Ages: exportShares(s.Ages), Sizes: exportShares(s.Sizes), Folders: exportShares(s.Folders),
		Duplicates: convert(s.Duplicates, func(d survey.Duplicates) Duplicates { return Duplicates(d) }),
	}
}

func convert[From, To any](list []From, each func(From) To) []To {
	if list == nil {
		return nil
	}
	converted := make([]To, len(list))
	for i, element := range list {
		converted[i] = each(element)
	}
	return converted
}
