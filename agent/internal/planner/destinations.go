package planner

import (
	"fmt"
	"slices"
	"strings"

	"neaten/sandbox"
	"neaten/sandbox/plan"
)

// filedAndSorted parts the moves into those to a library and those within the root.
func (s summary) filedAndSorted() (filed, sorted []plan.Group) {
	filed = slices.DeleteFunc(slices.Clone(s.moves), func(g plan.Group) bool { return g.Library == "" })
	return filed, slices.DeleteFunc(slices.Clone(s.moves), func(g plan.Group) bool { return g.Library != "" })
}

// moveSections lists the moves, and sets apart those that leave the root.
func (s summary) moveSections(heading string) string {
	filed, sorted := s.filedAndSorted()
	return paragraphs(section("**To file in your libraries**", destinationLines(filed, longList)), section(heading, destinationLines(sorted, maxLines)))
}

func destinationLine(g plan.Group) string {
	return sizeLine(code(g.Place().String()+"/"), g.Count, g.Bytes)
}

// destinationLines gives each destination a line if they are few. Otherwise those in one library, or in one folder
// of the root, share a line.
func destinationLines(groups []plan.Group, limit int) []string {
	if len(groups) <= limit {
		return firstLines(groups, limit, destinationLine)
	}
	tops, beneath := plan.Groups{}, map[plan.GroupKey][]plan.Group{}
	for _, g := range groups {
		top := g
		top.Name, _, _ = strings.Cut(g.Name, "/")
		if g.Library != "" {
			top.Name = ""
		}
		tops.Merge(top)
		beneath[top.GroupKey] = append(beneath[top.GroupKey], g)
	}
	return firstLines(tops.Sorted(), limit, func(top plan.Group) string {
		inside := beneath[top.GroupKey]
		if len(inside) == 1 {
			return destinationLine(inside[0])
		}
		return fmt.Sprintf("%s in %s, such as %s", destinationLine(top), sandbox.FormatCount(len(inside), "folder"), code(fullestBeneath(top, inside)))
	})
}

// fullestBeneath names the subfolder of top that gets the most items.
func fullestBeneath(top plan.Group, inside []plan.Group) string {
	inside = slices.DeleteFunc(inside, func(g plan.Group) bool { return g.Name == top.Name })
	fullest := slices.MaxFunc(inside, func(a, b plan.Group) int { return a.Count - b.Count })
	return strings.TrimPrefix(fullest.Name, top.Name+"/")
}

// explainOutside tells the person how to allow a destination.
func explainOutside(to string, outside *sandbox.OutsideError) string {
	library := outside.Folder.Name()
	argument := library
	if strings.Contains(library, " ") {
		argument = `"` + library + `"`
	}
	return "**" + code(to) + " is outside this folder and its libraries**, so I proposed nothing for it. To let neaten add files to " +
		code(library) + ", allow it with `L` in the screen, with " + code("--library "+argument) + ", or under `libraries` in config.toml. Then ask again."
}
