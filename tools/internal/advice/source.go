package advice

import "neaten/sandbox"

// FollowsFiled reports that an item's usual move follows files that are filed already, one of which its reason names.
func (a *Advisor) FollowsFiled(item *sandbox.Item) bool { return a.lessonFor(item).isCertain() }
