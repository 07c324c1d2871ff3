package classify

import (
	"strings"
	"testing"

	"neaten/sandbox/wordlist"
)

func TestTheSensitiveListsAreWellFormed(t *testing.T) {
	for name, list := range map[string]string{"words": sensitiveWords, "extensions": sensitiveExtensions, "names": sensitiveNames} {
		seen := map[string]bool{}
		for heading, word := range wordlist.Words(list) {
			in, ok := parseSection(heading)
			switch key := heading + " " + word; {
			case !ok:
				t.Fatalf("%s: the heading [%s] is not understood", name, heading)
			case in.withCompanion && contextWords()[in.Class] == nil:
				t.Fatalf("%s: [%s] has no companions", name, heading)
			case seen[key]:
				t.Errorf("%s: %s is twice under [%s]", name, word, heading)
			case strings.ContainsAny(strings.Trim(word, "*"), "*#,[]~+="):
				t.Errorf("%s: %s has a sign that means nothing", name, word)
			case word != strings.ToLower(word) && (name != "words" || word != strings.ToUpper(word)):
				t.Errorf("%s: %s is in the wrong case", name, word)
			case name == "extensions" && (len(word) > maxExt || strings.Contains(word, ".")), name == "names" && len(word) > maxWholeName:
				t.Errorf("%s: %s would never be found", name, word)
			default:
				seen[key] = true
			}
		}
	}
	for heading := range wordlist.Words(sensitiveContexts) {
		if settingNames[heading] == 0 && heading != coursework && heading != privatePapers && heading != plainWords && !strings.Contains(sensitiveWords, strings.TrimPrefix(heading, "companions")+", with a companion") {
			t.Fatalf("contexts: nothing uses [%s]", heading)
		}
	}
}

func TestEverySensitiveWordIsFoundInANameThatMeetsItsConditions(t *testing.T) {
	eachWord(sensitiveWords, func(word string, in *section) {
		stem := strings.Trim(word, "*")
		name := stem
		if in.withCompanion {
			name += " " + wordlist.Section(sensitiveContexts, "companions: "+in.Class)[0]
		}
		if found := builtinWords().find(name, stem, in.needs|notSource); found.Level < in.Level || in.Level == Ordinary && found.Level != Ordinary {
			t.Errorf("%s gives %v, want %v", word, found, in.Protection)
		}
	})
}

func TestPromise7NamesAreProtectedByHowTheyAreMade(t *testing.T) {
	for want, names := range map[Protection]string{
		keys:        "server_rsa|backup-ecdsa|deploy.pk8|volume.BEK|keys",
		credentials: "kaggle.json|kaggle (2).json|sitemanager.xml|.zsh_history|Authy backup.zip|BitLocker Recovery Key 1A2B.TXT|token.json|wg-client1.conf|.zshrc",
		passwords:   "Proton Pass_export.zip|RoboForm backup.zip|keeper-2026.csv|Dashlane Export.zip|ftpdpasswd|saved logins.csv",
		wallet:      "exodus-backup-2026.zip|Electrum seed.pdf",
		banking: `Lohnschein_03.pdf|lønseddel marts.pdf|Wise export.zip|Discover-2026.csv|Fjordbank_2026.xlsx|transaksjoner.csv|
			elencomovimenti.xls|Card XXXX1234.pdf|DE89 3704 0044 0532 0130 00 March.pdf|DE00370400440532013000.csv|0532013000_20260101.csv|
			U7654321_20260101_20260131.csv|HISTORY_00123456_2026-03-11.csv|export-operations.csv|Depotbestand.pdf|activity.csv`,
		tax:      "Jo W2.pdf|Certificazione Unica 2026.pdf|IRS1.pdf",
		identity: "Maryland ID.pdf|PAN.jpg|Asha PAN.pdf|ID_2.png|Führungszeugnis.pdf",
		medical:  "Health card - A.jpg|HIV test result.pdf|thyroid_panel.pdf|Resultado VIH.pdf|STI screening.pdf|LabReport_2026-03-01.pdf",
		{}: `Hypotheses on rifts.pdf|hypothetical.txt|NFE2L2.xlsx|TAX1BP1 blot.png|Lec W2.pdf|W9 tutorial.pdf|Introduction to Finance.pdf|
			Lab report 3.pdf|a new account of how the old stars were formed.pdf|
			key.go|token.py|Peter Pan.jpg|pan.jpg|PETER PAN.pdf|Bird ID.pdf|user_id.csv|Wise words.pdf|Discover Peru.pdf|GenBank export.csv|
			Bitwarden guide.pdf|Zoo keeper.jpg|HIV in the 1980s.pdf|std_test.txt|RSA explained.pdf|1767225600_1.csv|20260101120000_2.csv|XXX.pdf|
			export_31122026.csv|export.csv|GSE1234567_counts.csv|8f3a1234567c-4b1d.csv|成绩1234567.xlsx|Exodus.pdf|How a VPN works.pdf|
			Lecture 4 Statements.pdf|Conditional statements.pptx|Byzantine Agreement.pdf`,
	} {
		each(names, func(name string) {
			if got := NewGuard(nil, nil).Protection(Entry{Name: name, Size: 900}); got != want {
				t.Errorf("%q is %v, want %v", name, got, want)
			}
		})
	}
}

func TestPapersAreToldFromTheirLookalikes(t *testing.T) {
	for want, names := range map[Protection]string{
		banking: `Fidelity_2026-03.pdf|Santander 00123456.pdf|4111________1111.csv|Stock option exercise.pdf|Loan assignment notice.pdf|
			Joint account closing letter from Mr Brown at the branch.pdf|Hypothekarkredit.pdf|Pay Date 2026-03-15.pdf|ofxdownload.csv|
			2026-01-01_to_2026-03-31.csv|export_20260101-20260331.xlsx|Kontoopplysninger.pdf|Depotbewertung.pdf`,
		tax:         "VAT1Q24.pdf|W2 Tutorial Center Inc.pdf|CU_2026.pdf",
		credentials: "demo-openrc.sh|clouds.yaml|mullvad_wireguard_linux_all.zip|office.visc|wireguard.yaml",
		passwords:   "lastpass.yml",
		identity:    "ABCPD1234E_2026.pdf|CSF_GOMC800101AB1.pdf|GOMC800101HDFRRR09.jpg|RSSMRA85T10A562S.pdf|Studienbescheinigung.pdf|Справка.pdf",
		medical: `LabReport.pdf|Lab Report - Jo Smith.pdf|Lab report (2).pdf|lab_report_123456789.pdf|Lab report 3 May 2026.jpg|Cholesterol 2026.pdf|
			Letter from Dr Jones to the hospital about the knee.pdf|Jo Smith MRI of the left knee with contrast in March.pdf`,
		{}: `Lab report-6_grp-2.pdf|Lab report.docx|Physics lab report.pdf|Lab report tutorial.pdf|Mercury.pdf|Mercury 2026.jpg|Wise words 2026.pdf|
			Bitwarden-2026.3.zip|name____2026.csv|Discover Weekly.csv|A survey of deep learning for medical images of the knee.pdf|CU BOULDER.pdf|
			rain_20260101-20260331.csv|2025-2026.xlsx|20260101_201530.csv|viscosity.csv|SCAN260101001.pdf|ATMEGA328P.pdf|Kontorplan.pdf|Looney Tunes.pdf|
			London.pdf|Long read.pdf|Maastricht.pdf|Leningrad.pdf|Erzählung.pdf|Naturkunde.pdf|Tributaries.pdf|The flattest.pdf`,
	} {
		each(names, func(name string) {
			if got := NewGuard(nil, nil).Protection(Entry{Name: name, Size: 900}); got != want {
				t.Errorf("%q is %v, want %v", name, got, want)
			}
		})
	}
}

func TestAFindingNamesItsWord(t *testing.T) {
	for name, want := range map[string]string{
		"MyBankStatement.pdf": "bank statement", "Stromrechnung.pdf": "rechnung", "a.PEM.bak": ".PEM", "kaggle (1).json": "kaggle.json",
		"x DE89370400440532013000.pdf": "DE89370400440532013000", "tax passwords.txt": "password", "Project X.zip": "project x", "a.pdf": "",
	} {
		if got := NewGuard([]string{"project x"}, nil).Find(Entry{Name: name}).Word; got != want {
			t.Errorf("%q: %q, want %q", name, got, want)
		}
	}
}

func BenchmarkReadingTheSensitiveWords(b *testing.B) {
	for b.Loop() {
		eachWord(sensitiveWords, new(lexicon).add)
	}
}
