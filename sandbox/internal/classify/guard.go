package classify

import "strings"

// Level is how strictly something is protected; a greater one is stricter.
type Level uint8

// The levels of protection.
const (
	Ordinary Level = iota
	Personal       // may be moved, never trashed
	Secret         // never moved or trashed
)

// Protection is a level with its class, such as "tax" or "key".
type Protection struct {
	Level Level
	Class string
}

// Finding is a protection, with what was recognised in the name.
type Finding struct {
	Protection
	Word string
}

func (f Finding) stricter(other Finding) Finding {
	if other.Level > f.Level {
		return other
	}
	return f
}

// maxKeyBytes is well above any private key, and below any Keynote deck.
const maxKeyBytes = 32 << 10

// Guard tells sensitive names from ordinary ones. It is safe for concurrent use.
type Guard struct {
	// own is nil unless the person has added words.
	own *lexicon
}

// NewGuard adds the person's own words to the built-in ones. They count in every name, whatever its kind and case.
func NewGuard(personal, secret []string) *Guard {
	if len(personal)+len(secret) == 0 {
		return &Guard{}
	}
	own := &lexicon{}
	for _, word := range secret {
		own.add(word, &section{Protection: Protection{Secret, "listed word"}})
	}
	for _, word := range personal {
		own.add(word, &section{Protection: Protection{Personal, "listed word"}})
	}
	return &Guard{own: own}
}

// Protection judges one name by itself, without the folders above it or the files inside it.
func (g *Guard) Protection(e Entry) Protection { return g.Find(e).Protection }

// Find is Protection with the word that gives it.
func (g *Guard) Find(e Entry) Finding { return g.find(e, 0) }

func (g *Guard) find(e Entry, without setting) Finding {
	found := byFormat(e)
	if g.own != nil {
		found = found.stricter(g.own.find(e.Name, e.Name, 0))
	}
	stem, ext := e.Name, rawExt(e.Name)
	kind := lookUp(kindOfExt(), ext)
	if (kind != "" || strings.EqualFold(ext, "dat")) && !e.Folder {
		stem = stem[:len(stem)-len(ext)-1]
	}
	in := settingOf(e, kind, ext) &^ without
	if isProgram(e, kind, stem, ext) || in&inDecoration != 0 {
		return found
	}
	found = found.stricter(builtinWords().find(e.Name, stem, in))
	if !e.Folder && in&notSource != 0 {
		found = found.stricter(byShape(stem, ext, in))
	}
	return found
}

// FindInSource is Find for a folder that holds nothing but source code, whose name counts as little as those of its files.
func (g *Guard) FindInSource(e Entry) Finding { return g.find(e, notSource) }

func settingOf(e Entry, kind, ext string) setting {
	if e.Folder {
		return notTitle | notSource
	}
	in := notFolder | lookUp(settingOfExt(), ext)
	if kind != audio && kind != video && kind != books && !strings.EqualFold(ext, "svg") {
		in |= notTitle
	}
	if kind != code || in&inSettings != 0 {
		in |= notSource
	}
	if ext == "" {
		in |= bareName
	}
	return in
}

// IsSource reports a file of source code. Names such as invoice.go and password.js are about such things, and hold none.
func IsSource(name string) bool {
	ext := rawExt(name)
	return lookUp(kindOfExt(), ext) == code && lookUp(settingOfExt(), ext)&inSettings == 0 || ext == "pyc"
}

// isProgram reports software, whose name says what it is for and not what it holds: "Password Safe 3.66.msi".
// A disk image may be someone's encrypted folder, so it must show a version or call itself an installer.
func isProgram(e Entry, kind, stem, ext string) bool {
	switch {
	case e.Folder:
		return strings.EqualFold(ext, "app")
	case strings.EqualFold(ext, "dmg"):
		stem = strings.ToLower(stem)
		return hasVersion(stem) || strings.Contains(stem, "install") || strings.Contains(stem, "setup")
	}
	return kind == installers || kind == fonts
}

// hasVersion finds numbers with a dot between, unless one of them could be a year.
func hasVersion(stem string) bool {
	for run := range strings.FieldsFuncSeq(stem, func(r rune) bool { return r != '.' && (r < '0' || r > '9') }) {
		dotted := strings.Contains(strings.Trim(run, "."), ".")
		for number := range strings.SplitSeq(run, ".") {
			dotted = dotted && len(number) != 4
		}
		if dotted {
			return true
		}
	}
	return false
}

// byFormat judges the well-known names and every extension, since server.pem.bak and "vault.kdbx (1)" are no less secret.
func byFormat(e Entry) (p Finding) {
	name := strings.TrimSuffix(strings.TrimPrefix(e.Name, "._"), "~")
	p = byWholeName(name)
	if isTemplate(name) {
		return p
	}
	_, exts, more := strings.Cut(name, ".")
	for more {
		var ext string
		ext, exts, more = strings.Cut(exts, ".")
		if i := strings.IndexAny(ext, " ("); i >= 0 && (!more || ext[i] == '(') {
			ext = ext[:i]
		}
		if len(ext) <= maxExt && (!more || !isMedia(name)) {
			if protection := byExt(e, ext); protection.Level > p.Level {
				p = Finding{protection, "." + ext}
			}
		}
	}
	return p
}

// maxWholeName is the length of the longest name that lists/sensitive-names.txt may have.
const maxWholeName = 32

func byWholeName(name string) Finding {
	if open := strings.IndexByte(name, '('); open > 0 {
		if number, rest, ok := strings.Cut(name[open+1:], ")"); ok && allDigits(number) {
			name = strings.TrimSuffix(name[:open], " ") + rest
		}
	}
	if len(name) > maxWholeName {
		return Finding{}
	}
	var buffer [maxWholeName]byte
	for i := range len(name) {
		buffer[i] = lower(name[i])
	}
	if protection, ok := protectionOfName()[string(buffer[:len(name)])]; ok {
		return Finding{protection, name}
	}
	return Finding{}
}

func isTemplate(name string) bool {
	return strings.HasPrefix(name, ".env.") && (strings.HasSuffix(name, "example") || strings.HasSuffix(name, "sample") ||
		strings.HasSuffix(name, "template"))
}

// isMedia reports a name whose dots may only part the words of a title: The.Key.2019.mkv.
func isMedia(name string) bool {
	kind := lookUp(kindOfExt(), rawExt(name))
	return kind == video || kind == audio || kind == books || kind == images || kind == installers || kind == torrents
}

func byExt(e Entry, ext string) Protection {
	switch {
	case strings.EqualFold(ext, "key") && (e.Folder || e.Size > maxKeyBytes):
		return Protection{}
	case (strings.EqualFold(ext, "asc") || strings.EqualFold(ext, "gpg")) && isSignature(e):
		return Protection{}
	case len(ext) == len("tax2024") && hasPrefixFold(ext, "tax") && allDigits(ext[3:]):
		return tax
	}
	return lookUp(protectionOfExt(), ext)
}

// isSignature tells the small file that signs a download from an exported key or an encrypted file.
func isSignature(e Entry) bool {
	signed, ext := split(e.Name)
	kind := Kind(signed)
	signsDownload := kind == installers || kind == archives && ext == "asc" // a.tar.gz.gpg is more often an encrypted backup
	return signsDownload && e.Size <= 4<<10 || hasPrefixFold(signed, "sha") && hasSuffixFold(signed, "sums")
}
