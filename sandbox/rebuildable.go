package sandbox

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"neaten/sandbox/internal/classify"
	"neaten/sandbox/internal/scan"
)

// idleDays is how long no file of a project must have changed before what was built in it may go.
const idleDays = 90

// ErrNotBuilt is the error for an item that is no node_modules, .venv or target of a project.
var ErrNotBuilt = errors.New("it is not a folder that can be built again")

// Why such a folder must stay. They name no file, since a model may read them.
var (
	errNoManifest     = errors.New("installed packages with no manifest beside them to install them from again")
	errProjectInUse   = fmt.Errorf("built in a project that has changed in the last %d days", idleDays)
	errProjectPartial = errors.New("built in a project that holds something unreadable, ignored or mounted, and so may be in use")
	errOwnRepository  = errors.New("a built folder that is under version control itself")
)

// Rebuild says why a folder can be made again, and is not needed now.
type Rebuild struct {
	// Manifest is the name of the file beside the folder that it is made from.
	Manifest string
	// Touched is when a file of the project last changed.
	Touched time.Time
}

// Rebuildable checks that an item is a node_modules, .venv or target that may go to the trash: its manifest is beside
// it, its project has been idle for 90 days, and nothing at its own top level is sensitive. Such a folder is the one
// thing in a project that a row may take.
func (s *Snapshot) Rebuildable(item *Item) (Rebuild, error) {
	if !item.IsFolder() || len(item.Members) > 1 || classify.Manifests(item.Path.Name()) == nil {
		return Rebuild{}, ErrNotBuilt
	}
	project := s.Top()
	for _, name := range namesIn(item.Path.Folder()) {
		inner, ok := project.enter(name)
		if !ok {
			return Rebuild{}, ErrNotBuilt
		}
		project = inner
		if project.dir.Project {
			break
		}
	}
	rebuild, _, err := judgeRebuild(s.protector(), project, item.Path, s.now)
	return rebuild, err
}

// BuildFolders yields the folders beneath top that look as if a project had built them, whether or not they are Rebuildable.
// It reads no file's entry, so it is quick on a large tree.
func (s *Snapshot) BuildFolders(top Folder) iter.Seq[*Item] {
	return func(yield func(*Item) bool) { s.yieldBuildFolders(top, yield) }
}

func (s *Snapshot) yieldBuildFolders(folder Folder, yield func(*Item) bool) bool {
	for _, sub := range folder.dir.Subs {
		name := folder.dir.Name(sub.Index)
		if looksBuilt(folder, name) {
			if item, ok := s.Item(folder.Path.Join(name)); ok && !yield(item) {
				return false
			}
		} else if len(sub.Dir.Subs) > 0 {
			if inner, ok := folder.enter(name); ok && !s.yieldBuildFolders(inner, yield) {
				return false
			}
		}
	}
	return true
}

// looksBuilt asks for the manifest of a target, which is also a name that people give to folders.
func looksBuilt(parent Folder, name string) bool {
	return classify.Manifests(name) != nil && (classify.Sealed(name) != "" || manifestIn(parent, name) != "")
}

func manifestIn(parent Folder, built string) string {
	for _, name := range classify.Manifests(built) {
		if e, ok := parent.Entry(name); ok && e.IsFile() && e.holdReason() == "" {
			return name
		}
	}
	return ""
}

// enter goes into a folder that may be a project or part of one, but not into a bundle, a hidden folder or installed packages.
func (f Folder) enter(name string) (Folder, bool) {
	i, ok := f.dir.Find(name)
	if !ok || f.dir.Sub(i) == nil || classify.Sealed(name) != "" || f.dir.Entries[i].Flags&scan.Hidden != 0 {
		return Folder{}, false
	}
	return f.child(i, f.dir.Sub(i)), true
}

func namesIn(p Path) []string {
	if p == "" {
		return nil
	}
	return strings.Split(string(p), "/")
}

// judgeRebuild judges the folder at p, and also returns its entry. project is the outermost project above it, since
// the packages of one workspace depend on each other. Only files give it its age: trashing one folder in it must not
// make it look busy to the next row.
func judgeRebuild(by protector, project Folder, p Path, now time.Time) (Rebuild, Entry, error) {
	parent := project
	for _, name := range namesIn(p.Folder())[len(namesIn(project.Path)):] {
		inner, ok := parent.enter(name)
		if !ok {
			return Rebuild{}, Entry{}, ErrNotBuilt
		}
		parent = inner
	}
	e, ok := parent.Entry(p.Name())
	if !ok || e.dir == nil || !looksBuilt(parent, e.Name) || classify.IsInstalledApp(string(parent.Path)) {
		return Rebuild{}, Entry{}, ErrNotBuilt
	}
	rebuild := Rebuild{Manifest: manifestIn(parent, e.Name), Touched: project.Touched()}
	switch {
	case rebuild.Manifest == "":
		return Rebuild{}, e, errNoManifest
	case Age(rebuild.Touched, now) < idleDays*24*time.Hour:
		return Rebuild{}, e, errProjectInUse
	case project.Partial():
		return Rebuild{}, e, errProjectPartial
	}
	return rebuild, e, checkTopLevel(by, parent.Path, e)
}

// checkTopLevel looks for what a person may have put into a built folder. What lies deeper came with the packages.
func checkTopLevel(by protector, parent Path, built Entry) error {
	cause, folder := by.at(parent, built), parent.Join(built.Name)
	for e := range (Folder{dir: built.dir}).Entries() {
		if slices.Contains(classify.VersionControl(), e.Name) {
			return errOwnRepository
		}
		if !classify.IsPackage(built.Name, e.Name, e.IsFile()) {
			cause = cause.stricter(by.under(Cause{}, folder, e))
		}
	}
	if cause.Protection.Sensitive() {
		return cause.Refusal("never trashed")
	}
	return nil
}

// InspectRebuildable is Inspect for a folder that is to go because it can be built again. It scans the folder's project
// afresh, and returns an error unless all that Snapshot.Rebuildable asks for still holds.
func (r *Root) InspectRebuildable(ctx context.Context, p Path, now Identity) (Inspection, error) {
	if !p.Valid() {
		return Inspection{}, ErrNotBuilt
	}
	project, err := r.scanProjectOf(ctx, p)
	if err != nil {
		return Inspection{}, err
	}
	_, e, err := judgeRebuild(r.protector(), project, p, r.opts.Now())
	if err != nil {
		return Inspection{}, err
	}
	now.Digest = e.dir.Digest(now)
	return Inspection{Identity: now}, nil
}

// scanProjectOf scans the outermost project above p, or the folder that holds p if there is none.
func (r *Root) scanProjectOf(ctx context.Context, p Path) (project Folder, err error) {
	ignored, err := r.readIgnores()
	if err != nil {
		return Folder{}, err
	}
	listOnly := scan.Options{Ignore: func(string, bool) bool { return true }}
	for _, name := range namesIn(p.Folder()) {
		if classify.Sealed(name) != "" {
			return Folder{}, ErrNotBuilt
		}
		project.Path = project.Path.Join(name)
		listed, err := scan.Scan(ctx, r.Abs(project.Path), listOnly)
		if err != nil {
			return Folder{}, err
		}
		if listed.Project {
			break
		}
	}
	project.dir, err = scan.Scan(ctx, r.Abs(project.Path), scan.Options{Prefix: string(project.Path), Ignore: ignored.matcher(), Exact: true})
	return project, err
}
