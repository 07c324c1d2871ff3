package advice

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"neaten/sandbox"
)

// installer is what an installer's name says.
type installer struct {
	item *sandbox.Item
	// product is shared by the versions of one program for one system. It is empty for a name such as setup.exe.
	product string
	version []int
	arch    string
	// standalone marks what may be the program itself.
	standalone bool
	// doubtful marks a name whose number may be a date or a place in a series, and not a version.
	doubtful bool
	// unsure marks a number that may be a sequel's or a model's: "Portal 2", LaserJet_1020.
	unsure bool
	// rest is what follows the version, with its numbers, which may tell two builds or two models apart.
	rest string
}

type installerPatterns struct {
	arch, setup, dotted, undotted, noise, generic, series, addition, dated, afterV, counter *regexp.Regexp
}

var patterns = sync.OnceValue(func() installerPatterns {
	return installerPatterns{
		arch: regexp.MustCompile(`(?:^|[^a-z])(x86[-_]64|x64|amd64|win64|64[- ]?bit|intel|aarch64|arm64(?:-v8a)?|apple[-_ ]?silicon|m1|` +
			`armhf|armeabi-v7a|armv7l?|x86|x32|i[36]86|ia32|win32|32[- ]?bit|universal2?|noarch)(?:$|[^a-z0-9])`),
		setup:    regexp.MustCompile(`(?:user|web|offline|online|standalone)?(?:setup|install(?:er|ation|ateur|ador)?)|セットアップ|安装包?`),
		dotted:   regexp.MustCompile(`\d+\.\d+(?:[._u-]\d+)*`),
		undotted: regexp.MustCompile(`\d+(?:[_u-]\d+)*`),
		generic:  regexp.MustCompile(`^(?:app|application|base|download|file|update|updater|driver|package|patch|client|launcher|untitled|un)$`),
		noise: regexp.MustCompile(`^(?:|v|win|windows|mac|macos|macosx|osx|darwin|linux|android|for|all|stable|latest|release|final|full|` +
			`signed|bin|build|current|r|el|fc|ubuntu|debian|deb|focal|jammy|noble|bullseye|bookworm|trixie|en|us|version|x)$`),
		series:   regexp.MustCompile(`(?:^|[^a-z])(?:dis[ck]|cd|dvd|part|vol|volume|pack|episode|chapter|level|kb)[ _-]?\d`),
		afterV:   regexp.MustCompile(`(?:^|[^a-z])(?:v|ver|version|build)[ _-]?$`),
		counter:  regexp.MustCompile(`^(?:a|b|r|rc|alpha|beta|build|rev)$`),
		addition: regexp.MustCompile(`(?:^|[^a-z])(?:patch|update|hotfix|dlc|firmware)(?:$|[^a-z])`),
		dated:    regexp.MustCompile(`^(?:(?:19|20)\d\d\.\d\d(?:\.\d\d)?|\d\d?\.\d\d?\.(?:19|20)\d\d)$`),
	}
})

// isCommitHash is true of no word and no plain number.
func isCommitHash(word string) bool {
	return len(word) >= 7 && strings.Trim(word, "0123456789abcdef") == "" && strings.ContainsAny(word, "abcdef") &&
		strings.ContainsAny(word, "0123456789")
}

func parseInstaller(item *sandbox.Item) installer {
	plain, p := unmark(item.Path.Name()), patterns()
	stem, ext := strings.ToLower(plain.stem), strings.ToLower(strings.TrimPrefix(plain.ext, "."))
	in := installer{item: item, standalone: ext == "appimage" || ext == "exe" && !p.setup.MatchString(stem)}
	for found := p.arch.FindStringSubmatchIndex(stem); found != nil; found = p.arch.FindStringSubmatchIndex(stem) {
		in.arch += stem[found[2]:found[3]]
		stem = stem[:found[2]] + " " + stem[found[3]:]
	}
	stem = p.setup.ReplaceAllString(stem, " ")
	before, version, after := cutVersion(strings.TrimSpace(stem))
	for number := range strings.FieldsFuncSeq(version, func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(number) // too long a number reads as the largest
		in.version = append(in.version, n)
	}
	isDate := len(in.version) > 0 && in.version[0] >= 1990 && !strings.Contains(version, ".")
	in.doubtful = p.series.MatchString(stem) || ext == "dmg" && (isDate || looksLikeBackup(stem))
	in.unsure = mayNameProduct(before, version) || version != "" && p.addition.MatchString(stem) || ext == "dmg" && p.dated.MatchString(version)
	in.rest = strings.Trim(after, " _-.")
	if name := productWords(before, false); name != "" && (version != "" || !p.generic.MatchString(name)) {
		in.product = name + "/" + productWords(after, true) + "/" + systemOf(ext)
	}
	return in
}

// mayNameProduct is true of a number with no dot, but for the forms that versions have: App-7, App_v12, jdk-8u371, 7z2408.
func mayNameProduct(before, version string) bool {
	switch {
	case version == "" || strings.Contains(version, ".") || before == "7z" || patterns().afterV.MatchString(before):
		return false
	case strings.HasSuffix(before, "-"):
		return len(version) > 3 && trimDigits(version) == ""
	}
	return trimDigits(version) == "" || strings.TrimRight(before, " _") == before
}

// models are the words after the version that may name a device or a platform: L3150, py39, el9.
func (in installer) models() []string {
	return slices.DeleteFunc(strings.FieldsFunc(in.rest, isNameGap), func(word string) bool {
		letters := trimDigits(word)
		return letters == word || letters == "" || isCommitHash(word) || isDigit(word[0]) || patterns().counter.MatchString(letters)
	})
}

func isNameGap(r rune) bool { return strings.ContainsRune(" _-.+~,()[]", r) }

// cutVersion takes the first number with a dot, or else the first number. One that starts the name, as in 7-Zip, is part of it.
func cutVersion(stem string) (before, version, after string) {
	for _, pattern := range []*regexp.Regexp{patterns().dotted, patterns().undotted} {
		for _, at := range pattern.FindAllStringIndex(stem, 2) {
			if at[0] > 0 {
				return stem[:at[0]], stem[at[0]:at[1]], stem[at[1]:]
			}
		}
	}
	return stem, "", ""
}

// productWords drops the words that differ between two downloads of one product. "beta" and "helppack" are not among them.
func productWords(text string, afterVersion bool) string {
	var kept strings.Builder
	for word := range strings.FieldsFuncSeq(text, isNameGap) {
		if afterVersion && isCommitHash(word) {
			continue
		}
		if afterVersion {
			word = strings.Trim(word, "0123456789")
		}
		if kept.Len() == 0 && !afterVersion && len(word) == 1 && word != "v" || !patterns().noise.MatchString(word) {
			kept.WriteString(word)
		}
	}
	return kept.String()
}

// systemOf joins the formats that can stand in for each other.
func systemOf(ext string) string {
	switch ext {
	case "dmg", "pkg", "mpkg", "xip":
		return "mac"
	case "exe", "msi", "msix", "msixbundle", "appx", "appxbundle":
		return "windows"
	case "apk", "apks", "xapk":
		return "android"
	}
	return ext
}
