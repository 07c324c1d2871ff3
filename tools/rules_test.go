package tools

import (
	"slices"
	"strings"
	"testing"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

func rule(glob string, action RuleAction, to string) Rule {
	return Rule{Name: glob, Select: sandbox.Selector{Match: []string{glob}}, Action: action, To: to}
}

func (f *fixture) tidy() {
	f.Prepare()
	f.do("delete_files", `{"reason":"r","category":"archives"}`)
	f.do("move_files", `{"folder":"auto","reason":"r","match":"*"}`)
}

func TestRulesRunFirstAndOverrideNoPromise(t *testing.T) {
	f := newFixture(t, Options{Rules: []Rule{
		rule("old-keep*", RuleKeep, ""), rule("*.zip", RuleMove, "Zips/{year}"), rule("*.pdf", RuleTrash, ""), rule("id_*", RuleMove, "Keys"),
	}}, "old-keep.zip", "Archives/old-keep.zip", "old.zip", "menu.pdf", "invoice.pdf", "id_rsa", "b.png")
	f.tidy()
	f.want("old.zip>Zips/2020", "menu.pdf!requested", "invoice.pdf>Documents", "b.png>Images")
	if row := f.rowOf("old.zip"); row.Rule != "*.zip" || row.Origin != plan.FromRule {
		t.Errorf("row = %+v", row)
	}
	var left []string
	for _, l := range f.LeftAlone() {
		left = append(left, string(l.Path)+": "+l.Reason)
	}
	if len(left) != 2 || !strings.HasPrefix(left[0], "id_rsa: protected") || left[1] != "old-keep.zip: kept by the rule old-keep*" {
		t.Errorf("left alone: %q", left)
	}

	f.Kit = New(f.rows.Proposer(), Options{})
	f.Prepare()
	f.want("invoice.pdf>Documents", "b.png>Images")
}

func TestOnlyAnAutoMoveRuleIsAutomatic(t *testing.T) {
	auto, trash := rule("a*", RuleMove, "A"), rule("c*", RuleTrash, "")
	auto.Auto, trash.Auto = true, true
	f := newFixture(t, Options{Rules: []Rule{auto, rule("b*", RuleMove, "B"), trash}}, "a.txt", "b.txt", "c.txt", "d.txt")
	f.tidy()
	rows, _ := f.rows.Rows()
	if automatic := slices.DeleteFunc(rows, func(row *plan.Row) bool { return !f.Automatic(row) }); len(automatic) != 1 || automatic[0].Path() != "a.txt" {
		t.Fatalf("automatic: %+v", automatic)
	}
	f.rows.Settle([]plan.Outcome{{Row: f.rowOf("a.txt"), Status: plan.Undone}})
	f.Prepare()
	if f.Automatic(f.rowOf("a.txt")) {
		t.Error("a file that was undone would be moved again")
	}
}

func TestACorrectionOffersItsRule(t *testing.T) {
	f := newFixture(t, Options{}, "boarding-pass-LH12.pdf", "boarding-pass-TP7.pdf", "Boarding-Pass (2).pdf", "boarding-school.pdf", "menu.pdf")
	f.tidy()
	proposals, err := f.Moves([]*sandbox.Item{f.item("boarding-pass-LH12.pdf")}, "Travel")
	must(t, err)
	offer := f.Offers(f.rows.Direct(proposals)[0].Row)[0]
	if offer.Rule.Select.Match[0] != "boarding-pass*.pdf" || offer.Rule.To != "Travel" || offer.Changes != 2 || f.AddRule(offer.Rule) != 2 {
		t.Errorf("offer = %+v", offer)
	}
	f.want("boarding-pass-LH12.pdf>Travel", "boarding-pass-TP7.pdf>Travel", "Boarding-Pass (2).pdf>Travel", "boarding-school.pdf>Documents", "menu.pdf>Documents")

	id := f.rowOf("menu.pdf").ID
	f.rows.Decide([]int{id}, plan.Rejected)
	if row, _ := f.rows.Row(id); f.Offers(row)[0].Rule.Action != RuleKeep {
		t.Errorf("a rejection offers %+v", f.Offers(row))
	}
}

func TestAModelsPatternCanBeKept(t *testing.T) {
	f := newFixture(t, Options{}, "old-1.jpg", "Photos/x.jpg")
	f.do("move_files", `{"folder":"`+f.item("Photos").ID()+`/{year}","reason":"r","kind":"images"}`)
	if got := f.Offers(f.rowOf("old-1.jpg"))[0].Rule; got.Select.Kind != "images" || got.To != "Photos/{year}" {
		t.Errorf("rule = %+v", got)
	}
}
