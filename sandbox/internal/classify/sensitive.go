package classify

import (
	_ "embed" // for the lists
	"strings"
	"sync"

	"neaten/sandbox/wordlist"
)

var (
	//go:embed lists/sensitive-words.txt
	sensitiveWords string
	//go:embed lists/sensitive-contexts.txt
	sensitiveContexts string
	//go:embed lists/sensitive-extensions.txt
	sensitiveExtensions string
	//go:embed lists/sensitive-names.txt
	sensitiveNames string
)

// The protections that are given for a name's shape, and not from a list.
var (
	credentials = Protection{Secret, "credentials"}
	banking     = Protection{Personal, "banking"}
	tax         = Protection{Personal, "tax"}
	identity    = Protection{Personal, "identity"}
)

// The headings of sensitiveContexts that list words, and are no class's companions.
const (
	coursework    = "coursework"
	privatePapers = "private papers"
	plainWords    = "beside an account's number"
)

// setting is a set of facts about a name's format, on which a term may depend.
type setting uint16

const (
	notSource setting = 1 << iota
	notTitle
	notFolder
	bareName
	inPaperwork
	inScans
	inTables
	inExports
	inDecoration
	inSettings
)

// settingNames are the conditions of sensitiveWords that ask for a setting.
var settingNames = map[string]setting{
	"not in titles": notTitle, "not in folders": notFolder, "in bare names": bareName, "in paperwork": inPaperwork, "in scans": inScans,
	"in tables": inTables, "in exports": inExports, "in decoration": inDecoration, "in settings": inSettings,
}

var levelNames = map[string]Level{"personal": Personal, "secret": Secret}

// section is what a heading of the lists says of the words under it.
type section struct {
	// Protection is zero for harmless words, which hide the sensitive ones inside them.
	Protection
	needs                                                   setting
	alone, withCompanion, notCoursework, notLong, notSeries bool
}

// parseSection reads a heading such as "personal: tax, in paperwork". It reports whether it understood all of it.
func parseSection(heading string) (s *section, ok bool) {
	parts := strings.Split(heading, ", ")
	level, class, _ := strings.Cut(parts[0], ": ")
	s = &section{Protection: Protection{levelNames[level], class}, needs: notSource}
	ok = s.Level != Ordinary && class != "" || parts[0] == "harmless"
	for _, condition := range parts[1:] {
		switch condition {
		case "alone":
			s.alone, s.needs = true, s.needs|notTitle
		case "also in source":
			s.needs &^= notSource
		case "with a companion":
			s.withCompanion = true
		case "not in coursework":
			s.notCoursework = true
		case "not in long names":
			s.notLong = true
		case "not in a series":
			s.notSeries = true
		default:
			s.needs |= settingNames[condition]
			ok = ok && settingNames[condition] != 0
		}
	}
	return s, ok
}

// eachWord gives visit the words of a list with their sections. A test holds that every heading is understood.
func eachWord(list string, visit func(word string, in *section)) {
	var in *section
	last := ""
	for heading, word := range wordlist.Words(list) {
		if in == nil || heading != last {
			in, _ = parseSection(heading)
			last = heading
		}
		visit(word, in)
	}
}

var (
	builtinWords = sync.OnceValue(func() *lexicon {
		l := &lexicon{}
		eachWord(sensitiveWords, l.add)
		return l
	})
	protectionOfExt  = sync.OnceValue(func() map[string]Protection { return protections(sensitiveExtensions) })
	protectionOfName = sync.OnceValue(func() map[string]Protection { return protections(sensitiveNames) })

	settingOfExt = sync.OnceValue(func() map[string]setting {
		settings := map[string]setting{}
		for heading, ext := range wordlist.Words(sensitiveContexts) {
			if in := settingNames[heading]; in != 0 {
				settings[ext] |= in
			}
		}
		return settings
	})
	// contextWords has each class's companions under the class, and the other words under their heading.
	contextWords = sync.OnceValue(func() map[string]*lexicon {
		// Any level will do, since these are only looked for.
		lexicons, anywhere := map[string]*lexicon{}, &section{Protection: Protection{Level: Secret}}
		for heading, word := range wordlist.Words(sensitiveContexts) {
			if settingNames[heading] != 0 {
				continue
			}
			name := strings.TrimPrefix(heading, "companions: ")
			if lexicons[name] == nil {
				lexicons[name] = &lexicon{}
			}
			lexicons[name].add(word, anywhere)
		}
		return lexicons
	})
)

func protections(list string) map[string]Protection {
	table := map[string]Protection{}
	eachWord(list, func(word string, in *section) { table[word] = in.Protection })
	return table
}

// hasContext reports whether a name has one of the words under a key of contextWords.
func hasContext(name, key string) bool {
	return contextWords()[key].find(name, name, 0).Level != Ordinary
}
