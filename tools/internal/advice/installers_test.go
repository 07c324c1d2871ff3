package advice

import (
	"slices"
	"strings"
	"testing"

	"neaten/sandbox"
	"neaten/sandbox/plan"
	"neaten/sandbox/wordlist"
)

// expectOlderGoes takes pairs of names, the older version first, and gives them their dates in both orders.
func expectOlderGoes(t *testing.T, confidence plan.Confidence, pairs ...string) {
	t.Helper()
	for _, pair := range pairs {
		old, newer, _ := strings.Cut(pair, "|")
		want := old + ": installers " + string(confidence) + " > " + newer
		expect(t, map[string]string{old + " @9|" + newer: want, old + "|" + newer + " @9": want})
	}
}

func TestAPlainlyOlderVersionIsSafe(t *testing.T) {
	expectOlderGoes(t, plan.Safe, "Zed-1.9.2.dmg|Zed-1.10.0.dmg", "Zed-1.02.dmg|Zed-1.08.dmg", "Zed-2.6.dmg|Zed-2.6.1.dmg",
		"Firefox 115.0.dmg|Firefox 128.0.3.dmg", "Opera_69.0_Setup.exe|Opera_71.0_Setup.exe", "Surf-120.0.1.pkg|Surf-131.0.2.pkg",
		"Zed_12.1.0_531.14.msi|Zed_12.4.1_551.78.msi", "512.15-gpu-win10-64bit.msi|531.79-gpu-win10-64bit.msi", "ZedSetup-1.4.1-7-g11539ae65.exe|ZedSetup-1.4.2-3-g7dd987904.exe")
}

func TestAnUnreadDifferenceIsNeverSafe(t *testing.T) {
	expectOlderGoes(t, plan.Check, "qemu-w64-setup-20240903.exe|qemu-w64-setup-20260811.exe", "20240903-zed-setup.exe|20260811-zed-setup.exe",
		"Zed-3.0.1-beta.19.dmg|Zed-3.0.1-beta.20.dmg", "Zed-2.0-beta9.dmg|Zed-2.0-rc1.dmg", "Zed-2.0b3.dmg|Zed-2.0.dmg", "Zed-1.1a.dmg|Zed-1.1b.dmg",
		"zedwin32-build99-setup.exe|zedwin32-build104-setup.exe", "Zed_6.3.4-1.dmg|Zed_6.3.4-2.dmg", "Zed_2_1_61.msi|Zed_2_1_64.msi",
		"Zed-1.5.dmg|Zed-1.45.dmg", "Zed-1.1.0.dmg|Zed-1.02.0.dmg", "Zed-1.0.5.dmg|Zed-1.0.20210917.dmg", "Zed 31.12.2023.pkg|Zed 01.02.2024.pkg",
		"Zed-1.0-qt5.15.msi|Zed-1.1-qt6.2.msi", "setup-1.0.dmg|setup-2.0.dmg", "driver-1.0.pkg|driver-1.1.pkg", "Lab 4.1.pkg|Lab 4.2.pkg",
		"Wedding-1.dmg|Wedding-2.dmg", "Zed-KB1234-V5.127.msi|Zed-KB1234-V5.131.msi", "Zed-for-1.19.2-4.0.msi|Zed-for-1.20.1-3.2.msi")
	expect(t, map[string]string{
		"zed-setup.exe|Zed-Setup-1.3.exe @5|Zed-Setup-1.4.exe @9": "Zed-Setup-1.3.exe: installers safe > Zed-Setup-1.4.exe | Zed-Setup-1.4.exe: installers check > zed-setup.exe",
		"ZedSetup.exe @9|Zed-installer.msi":                       "ZedSetup.exe: installers check > Zed-installer.msi",
		"ZedUserSetup-1.3.exe|ZedSetup-1.4.exe":                   "",
		"Zed Disk 1 v1.3.pkg|Zed Disk 2 v1.4.pkg":                 "",
		"Zed.pkg|Zed (1).pkg @9":                                  "Zed (1).pkg: installers check > Zed.pkg",
		"Zed-1.0.pkg #9 @9|Zed-1.0 (1).pkg #8":                    "Zed-1.0.pkg: installers check > Zed-1.0 (1).pkg",
	})
}

func TestAnotherMajorVersionNeedsALook(t *testing.T) {
	expectOlderGoes(t, plan.Check, "corretto-8.392.08.1-macosx-x64.pkg|corretto-11.0.21.9.1-macosx-x64.pkg",
		"Parallels-15.1.5-47309.dmg|Parallels-17.1.4-51567.dmg", "Zed-2023.3.1.dmg|Zed-2024.1.1.dmg")
}

func TestProgramsInArchives(t *testing.T) {
	expectOlderGoes(t, plan.Check, "IGV_2.16.0.zip|IGV_2.18.2.zip", "zed-v0.9.1-x86_64-pc-windows-msvc.zip|zed-v0.10.0-x86_64-pc-windows-msvc.7z",
		"zed-1.2.tar.gz|zed-1.3.tar.xz", "zed460_x64.zip|zed470_x64.zip", "zed-2023-09-win32.zip|zed-2024-03-win32.zip",
		"ubuntu-22.04-desktop-amd64.iso|ubuntu-24.04-desktop-amd64.iso")
	expect(t, map[string]string{"zed-1.0.zip|zed-1.1.zip|zed-1.1/x": "zed-1.0.zip: installers check > zed-1.1.zip | zed-1.1.zip: extracted check > zed-1.1"})
	for _, pair := range []string{
		"Wedding-1.zip|Wedding-2.zip", "lab1.zip|lab2.zip", "Lecture 3.1.zip|Lecture 3.2.zip", "hw1-windows.zip|hw2-windows.zip",
		"Sales-2024.01.zip|Sales-2024.02.zip", "Trip 01.02.2024.zip|Trip 03.02.2024.zip", "Trip 24.01.05.zip|Trip 24.02.05.zip",
		"orders_20240105.zip|orders_20240205.zip", "orders-2024-01-05.csv.gz|orders-2024-02-05.csv.gz", "site-export-1.1.zip|site-export-1.2.zip",
		"Chat 2025-06-11 at 9.30.21.zip|Chat 2025-06-11 at 9.45.02.zip", "thesis_v1.2.zip|thesis_v1.3.zip", "Mac backup 2020.zip|Mac backup 2021.zip",
		"Mac photos 2020.zip|Mac photos 2021.zip", "Old Mac 2019.dmg|Old Mac 2020.dmg", "Old Mac 2019.zip|Old Mac 2020.zip", "v1.0.zip|v1.1.zip",
		"zed-1.0-linux.zip|zed-1.1-windows.zip", "zed-1.0-src.zip|zed-1.1.zip", "zed_x64.zip|zed_x86.zip",
	} {
		expect(t, map[string]string{pair: ""})
	}
}

func TestTheCleanNameOfAnInstallerStays(t *testing.T) {
	expect(t, map[string]string{
		"a.deb #9 @9|a (1).deb #9":                   "a (1).deb: duplicates safe > a.deb",
		"Zed.dmg #9 @9|Zed 2.dmg #9":                 "Zed 2.dmg: duplicates safe > Zed.dmg",
		"a-1.1.deb #9|a-1.1 (1).deb #9|a-1.2.deb":    "a-1.1 (1).deb: installers safe > a-1.2.deb | a-1.1.deb: installers safe > a-1.2.deb",
		"a-1.1.deb|a-1.2.deb #9 @9|a-1.2 (1).deb #9": "a-1.1.deb: installers safe > a-1.2.deb | a-1.2 (1).deb: duplicates safe > a-1.2.deb",
	})
}

func TestNoNewerOneIsClaimedOnlyIfNamesCouldShowIt(t *testing.T) {
	for name, claimed := range map[string]bool{"Zed-1.0.dmg": true, "setup.dmg": false, "Game Disk 1.dmg": false} {
		reason := findingsOf(scan(t, write(t, name+" @200"), sandbox.Options{}))[0].Reason
		if strings.Contains(reason, "no newer one") != claimed {
			t.Errorf("%s: %s", name, reason)
		}
	}
}

// An entry that is misspelt, or stands under the wrong heading, would be passed over in silence.
func TestEveryListedWordTakesEffect(t *testing.T) {
	for heading, word := range wordlist.Words(installerList) {
		in := parseInstaller(&sandbox.Item{Path: sandbox.Path("zed-" + word + ".dmg")})
		switch r := slices.Index(roleHeadings, heading); {
		case r > 0 && in.has(role(r)):
		case (heading == "generic" || heading == "frequent majors") && parseInstaller(&sandbox.Item{Path: sandbox.Path(word + ".dmg")}).name == word:
		default:
			t.Errorf("%q under [%s] has no effect", word, heading)
		}
	}
	for heading, mark := range wordlist.Words(copyMarkList) {
		name := map[string]string{"words": "a " + mark, "endings": "a" + mark, "prefixes": mark + "a"}[heading]
		if plain := unmark(name + ".pdf"); plain.stem != "a" {
			t.Errorf("%q under [%s] has no effect", mark, heading)
		}
	}
	for _, word := range backupWords() {
		if !looksLikeBackup("a " + word) {
			t.Errorf("%q is not found in a name", word)
		}
	}
	for reason, name := range wordlist.Words(junkList) {
		if got := findingsOf(scan(t, write(t, "Trip/a.jpg|Trip/"+name), sandbox.Options{})); len(got) != 1 || got[0].Reason != reason {
			t.Errorf("%q is not junk: %s", name, summary(got))
		}
	}
}
