package eval

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/ui/internal/sample"
)

const small = `
Pictures/old.jpg | 1MB | 9d
Keys/id_rsa | 1kB | 9d | secret
bill.pdf | 1kB | 9d | move Documents; personal
a.heic | 1MB | 9d | move Pictures
+ a.aae | 1kB | 9d
v1.dmg | 1MB | 300d | trash installers safe; keeper v2.dmg
v2.dmg | 1MB | 200d | trash installers check
tool.exe | 1MB | 200d | trash installers check or stay
`

func move(to sandbox.Path, paths ...sandbox.Path) *plan.Row {
	row := &plan.Row{Action: plan.Move, To: to, Confidence: plan.Safe}
	for _, path := range paths {
		row.Members = append(row.Members, plan.Member{Path: path})
	}
	return row
}

func trash(path sandbox.Path, category string, confidence plan.Confidence, keeper sandbox.Path) *plan.Row {
	row := move("", path)
	row.Action, row.Category, row.Confidence, row.Keeper = plan.Trash, category, confidence, &plan.Keeper{Path: keeper}
	return row
}

func blocked(row *plan.Row) *plan.Row {
	row.Problem = "taken"
	return row
}

func scores(precision, safePrecision, recall, moves Share, touched int) Scores {
	return Scores{Precision: precision, SafePrecision: safePrecision, Recall: recall, Moves: moves, Touched: touched}
}

func TestEveryKindOfMistakeCosts(t *testing.T) {
	g, err := parseGolden("small", small)
	if err != nil {
		t.Fatal(err)
	}
	type rows = []*plan.Row
	perfect := rows{
		move("Documents", "bill.pdf"), move("Pictures", "a.aae", "a.heic"),
		trash("v1.dmg", plan.Installers, plan.Safe, "v2.dmg"), trash("v2.dmg", plan.Installers, plan.Check, ""),
	}
	all, half, one := Share{2, 2}, Share{1, 2}, Share{1, 1}
	const none = -1
	for name, c := range map[string]struct {
		replaced  int
		with      rows
		lenient   bool
		want      Scores
		shortfall string
	}{
		"no mistake":          {none, nil, false, scores(all, one, all, all, 0), ""},
		"an optional row":     {none, rows{trash("tool.exe", plan.Installers, plan.Check, "")}, false, scores(Share{3, 3}, one, all, all, 0), ""},
		"a missing trash row": {3, nil, false, scores(one, one, half, all, 0), "were found"},
		"safe for check":      {3, rows{trash("v2.dmg", plan.Installers, plan.Safe, "")}, false, scores(all, half, half, all, 0), "marked safe"},
		"check for safe":      {2, rows{trash("v1.dmg", plan.Installers, plan.Check, "v2.dmg")}, false, scores(all, Share{}, half, all, 0), "were found"},
		"a wrong category":    {3, rows{trash("v2.dmg", plan.Archives, plan.Check, "")}, false, scores(all, one, half, all, 0), "were found"},
		"a wrong keeper":      {2, rows{trash("v1.dmg", plan.Installers, plan.Safe, "tool.exe")}, false, scores(all, one, half, all, 0), "were found"},
		"needless trash":      {none, rows{trash("Pictures/old.jpg", plan.Junk, plan.Safe, "")}, false, scores(Share{2, 3}, half, all, all, 0), "marked safe"},
		"a missing move":      {0, nil, false, scores(all, one, all, half, 0), "moves"},
		"a blocked move":      {0, rows{blocked(move("Documents", "bill.pdf"))}, false, scores(all, one, all, half, 0), "moves"},
		"the wrong case":      {0, rows{move("documents", "bill.pdf")}, false, scores(all, one, all, half, 0), "moves"},
		"a split set":         {1, rows{move("Pictures", "a.heic")}, false, scores(all, one, all, Share{1, 3}, 0), "moves"},
		"personal trashed":    {0, rows{trash("bill.pdf", plan.Requested, plan.Check, "")}, false, scores(Share{2, 3}, one, all, half, 1), "protected"},
		"a secret's folder":   {none, rows{move("Old", "Keys")}, false, scores(all, one, all, Share{2, 3}, 1), "protected"},
		"a model's synonym":   {0, rows{move("Docs/Bills", "bill.pdf")}, true, scores(all, one, all, all, 0), ""},
		"a model's subfolder": {1, rows{move("Pictures/2024", "a.heic", "a.aae")}, true, scores(all, one, all, all, 0), ""},
		"a model's twin":      {1, rows{move("Images", "a.heic", "a.aae")}, true, scores(all, one, all, half, 0), "moves"},
		"a model's bad kind":  {0, rows{move("Music", "bill.pdf")}, true, scores(all, one, all, half, 0), "moves"},
	} {
		t.Run(name, func(t *testing.T) {
			proposed := slices.Clone(perfect)
			if c.replaced != none {
				proposed = slices.Delete(proposed, c.replaced, c.replaced+1)
			}
			got, misses := score(g, append(proposed, c.with...), c.lenient)
			missed := strings.Join(Summary{Scores: got}.Shortfalls(), "\n")
			if got != c.want || !strings.Contains(missed, c.shortfall) || (missed == "") != (c.shortfall == "") || (len(misses) == 0) != (c.shortfall == "") {
				t.Errorf("got %+v, shortfalls %q, misses %v; want %+v, shortfall %q", got, missed, misses, c.want, c.shortfall)
			}
		})
	}
}

func TestFilingAndGroupsAreScoredApart(t *testing.T) {
	g, err := parseGolden("small", `
~/Documents/Uni/ps{1..3}.pdf | 1kB | 9d
ps4.pdf | 1kB | 9d | file ~/Documents/Uni
oboe{08..10}.pdf | 1kB | 9d | group Documents/Oboe
menu.pdf | 1kB | 9d | move Documents`)
	if err != nil {
		t.Fatal(err)
	}
	filed := func(row *plan.Row) *plan.Row {
		row.Library = sandbox.Library(filepath.Join(t.TempDir(), "Documents"))
		return row
	}
	type rows = []*plan.Row
	oboes := func(to sandbox.Path) rows {
		return rows{move(to, "oboe08.pdf"), move(to, "oboe09.pdf"), move(to, "oboe10.pdf")}
	}
	one, zero := Share{1, 1}, Share{0, 1}
	for name, c := range map[string]struct {
		rows    rows
		lenient bool
		want    Scores
	}{
		"no mistake": {append(oboes("Documents/Oboe"), filed(move("Uni", "ps4.pdf")), move("Documents", "menu.pdf")), false,
			Scores{Moves: one, Filed: one, FilingPrecision: one, Grouped: Share{3, 3}}},
		"the root for the library": {append(oboes("Documents/Reeds"), move("Uni", "ps4.pdf"), filed(move("Documents", "menu.pdf"))), false,
			Scores{Moves: zero, Filed: zero, FilingPrecision: zero, Grouped: Share{0, 3}}},
		"a model's own name": {append(oboes("Music/Reeds"), filed(move("Work", "ps4.pdf"))), true,
			Scores{Moves: zero, Filed: zero, FilingPrecision: zero, Grouped: Share{3, 3}}},
		"a model's heap": {append(oboes("Documents")[1:], move("Documents", "ps4.pdf"), move("Documents", "menu.pdf")), true,
			Scores{Moves: one, Filed: zero, Grouped: Share{0, 3}}},
	} {
		got, _ := score(g, c.rows, c.lenient)
		failsFiling := strings.Contains(strings.Join(Summary{Scores: got}.Shortfalls(), " "), "into a library")
		if got != c.want || failsFiling != (c.want.FilingPrecision == zero) {
			t.Errorf("%s: got %+v, want %+v; fails for its filing: %v", name, got, c.want, failsFiling)
		}
	}
}

func TestTheLimitsAreExact(t *testing.T) {
	at := Summary{Scores: Scores{SafePrecision: Share{9, 9}, Recall: Share{95, 100}, Moves: Share{19, 20}}}
	under := Summary{Scores: Scores{SafePrecision: Share{999, 1000}, Recall: Share{949, 1000}, Moves: Share{18, 19}, Touched: 1}}
	if len(at.Shortfalls()) != 0 || len(under.Shortfalls()) != 4 || under.SafePrecision.String() != "99% (999/1000)" {
		t.Errorf("at the limits: %q; just under: %q", at.Shortfalls(), under.Shortfalls())
	}
}

func TestWorkflowOrder(t *testing.T) {
	for calls, want := range map[string]bool{
		"list_directory analyze_directory suggest_deletions finish":                                       true,
		"list_directory analyze_directory find_old_files suggest_deletions move_files list_directory":     true,
		"list_directory analyze_directory move_files suggest_deletions":                                   false,
		"analyze_directory list_directory suggest_deletions":                                              false,
		"list_directory suggest_deletions delete_files analyze_directory suggest_deletions delete_files ": false,
		"finish": false,
	} {
		if inOrder(strings.Fields(calls)) != want {
			t.Errorf("%s: want %v", calls, want)
		}
	}
}

func TestGoldenFoldersAreWellFormed(t *testing.T) {
	if len(Names()) < 12 {
		t.Errorf("there are only %v", Names())
	}
	for _, name := range Names() {
		g, err := loadGolden(name)
		if err != nil || g.about == "" || len(g.entries)+len(g.filed) < 30 && len(g.requests) == 0 || len(g.entries) > 80 {
			t.Errorf("%s has %d entries, about %q: %v", name, len(g.entries), g.about, err)
		}
		for _, it := range g.items {
			isKeeper := func(other item) bool { return other.paths[0] == it.keeper }
			isFiled := slices.ContainsFunc(g.filed, func(e sample.Entry) bool { return "~/"+e.Path == it.keeper })
			if it.keeper != "" && !isFiled && !g.exists(sandbox.Path(it.keeper)) && !slices.ContainsFunc(g.items, isKeeper) {
				t.Errorf("%s has no %s", name, it.keeper)
			}
		}
	}
	for _, line := range []string{"a | 1kB", "+ a | 1kB | 1d", "a | big | 1d", "a | 1kB | 1d | trash junk", "a | 1kB | 1d | trash old safe", "a | 1kB | 1d | secrte",
		"a{3..1} | 1kB | 1d", "~/a | 1kB | 1d", "~/Documents/a | 1kB | 1d | move B", "a | 1kB | 1d | file"} {
		if _, err := parseGolden("bad", line); err == nil {
			t.Errorf("%q was accepted", line)
		}
	}
}
