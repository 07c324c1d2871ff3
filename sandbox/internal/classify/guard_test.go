package classify

import "testing"

var (
	keys      = Protection{Secret, "key"}
	passwords = Protection{Secret, "passwords"}
	wallet    = Protection{Secret, "wallet"}
	invoice   = Protection{Personal, "invoice"}
	medical   = Protection{Personal, "medical"}
	contract  = Protection{Personal, "contract"}
)

func TestPromise7SensitiveNamesMatchByWord(t *testing.T) {
	guard := NewGuard(nil, nil)
	for want, names := range map[Protection]string{
		keys: `id_rsa|id_ed25519.pub|server.PEM|server.key|server (1).pem|server.pem.bak|server.pem (1)|key.pem.txt|cert.p12|me.asc|
			._id_rsa|AuthKey_X1.p8|private_key.txt|keys.txt|.ssh|key.pem~|mine.tar.gz.gpg`,
		credentials: `.env|.env.local|prod.env|credentials.json|client_secret_123.json|bob_accessKeys.csv|github-recovery-codes.txt|
			1Password Emergency Kit.pdf|secrets.yaml|token.txt|credentials.py|work.ovpn|Zugangsdaten.docx|.netrc|app-secrets.yml|secrets.py|
			db_secrets.json|gcp-key.json|kube.config`,
		passwords: `passwords.txt|MyPasswords.xlsx|wifipassword.png|Chrome Passwords.csv|vault.kdbx|bitwarden_export_2024.json|
			1PasswordExport-1.csv|Passwörter.txt|mots de passe.odt|パスワード一覧.xlsx|Passwords.dmg|v1 passwords.txt|Contraseñas.txt|
			lastpass.csv|1password.csv`,
		wallet: "wallet.dat|seed phrase.txt|UTC--2021-01-01T00-00-00--abc|wallet (1).dat|wallet.dat.bak",
		banking: `BankStatement2024.pdf|bankstatement.pdf|BANK_2024.csv|accounts.zip|Kontoauszug_03.pdf|Relevé de compte.pdf|nómina.pdf|
			給与明細.pdf|export.ofx|payslip-03.pdf|bank statement.html|eStatement.pdf`,
		invoice: `invoice-0925.pdf|INVOICE0925.PDF|Invoices|myinvoice.pdf|Rechnung_03.pdf|Stromrechnung.pdf|facture.pdf|請求書_3月.pdf|
			Receipt.jpg|bill-2024-03.pdf|invoice.pdf.crdownload|영수증.png|Счёт 12.pdf`,
		tax: `tax.pdf|Tax|2023Taxes.zip|taxreturn2023.pdf|IRSLetter.pdf|W2_2023.pdf|W-2.pdf|Steuererklärung.pdf|Lohnsteuerbescheinigung.pdf|
			avis d'impôts.pdf|確定申告.pdf|Taxes 2023.dmg|me.tax2023|налоговая.pdf|1099-INT.pdf|Taxes 2023.04.dmg`,
		identity: "passport_scan.jpg|Driver's License.png|Personalausweis.pdf|ID card.jpg|Führerschein.jpg|パスポート.jpg|visa.pdf",
		medical:  "medical-records.zip|medicalrecords.pdf|Blood test results.pdf|Arztbrief.pdf|MRI.mp4|scan.dcm|診断書.pdf",
		contract: "contract_signed.pdf|NDAs.zip|Mietvertrag.pdf|lease.pdf|Contrato.docx|契約書.pdf",
		{}: `syntax.pdf|taxi.jpg|riverbank.png|river bank.jpg|Banksy.jpg|taxonomy.csv|cv.docx|resume.pdf|1Password-8.dmg|1Password.dmg|
			Password Safe 3.66.msi|PasswordSafe-1.18.dmg|TurboTax Installer.dmg|KeePassXC-2.7.dmg|keyboard.pdf|monkey.png|release.zip|
			agenda.docx|first.txt|The Secret Garden.epub|The Social Contract.epub|Kill Bill.mkv|The.Key.2019.mkv|password.js|invoice.go|
			Steuerung.pdf|Berechnung.xlsx|problem statement.pdf|boarding-pass.pdf|x.iso.asc|putty.exe.gpg|SHA256SUMS.gpg|.env.example|DSC_1099.jpg|
			IMG_1040.jpg|call in voice.txt|contractor-list.csv|environment.yml|cert.crt|design-tokens.json|secret santa.txt|passwordless.pdf|\xff|.|`,
	} {
		each(names, func(name string) {
			if got := guard.Protection(Entry{Name: name, Size: 900}); got != want {
				t.Errorf("%q is %v, want %v", name, got, want)
			}
		})
	}
}

func TestPromise7NamesThatOfficesAndProgramsGive(t *testing.T) {
	for want, names := range map[Level]string{
		Secret: `my-project-123456-a1b2c3d4e5f6.json|shop-prod-0f1e2d3c4b5a (1).json|cookies.txt|wp-config.php|deploy_key|github_ed25519|
			ssh.zip|PIN.txt|Product Key.docx|aegis-export.json|monero.keys|2fa.txt|Google2FA2024.png|passwords.svg|x9a1b2password.txt`,
		Personal: `Chase4412_Activity_20260301.CSV|2026-03_DE89370400440532013000.pdf|Umsaetze_1.csv|Releve_compte_03.pdf|RIB_Dupont.pdf|
			TransactionHistory.csv|comprovante_pix.pdf|INV-0042.pdf|Verizon bill March.pdf|Consolidated 1099.pdf|1098-T.pdf|fw9.pdf|
			Form16_2025.pdf|2025W2.pdf|TY24Tax7v2.pdf|EOB_20260211.pdf|After Visit Summary.pdf|DL front.jpg|Perso Vorderseite.jpg|hợp đồng.pdf|आधार.pdf`,
		Ordinary: `3e2fa1c0-77aa-4b1c-9e0d-2fa4b6c8d0e1.jpg|11112222-2fa4-4111-8111-111122223333.png|9f2fa3.png|Gx7W2kLp.jpg|Bill at 40.jpg|
			Chase and Rex.jpg|Bill of Materials.xlsx|tokens.css|wallet.svg|key.ico|Secret.mp3|special_tokens_map.json|Prozentrechnung.pdf|
			DE00370400440532013000.pdf|report-202603011200.json|boarding pass.txt`,
	} {
		each(names, func(name string) {
			if got := NewGuard(nil, nil).Protection(Entry{Name: name, Size: 900}); got.Level != want {
				t.Errorf("%q is %v, want level %v", name, got, want)
			}
		})
	}
}

func TestKeynoteDecksAndProgramsAreOrdinary(t *testing.T) {
	for _, e := range []Entry{{Name: "Pitch.key", Size: 30e6}, {Name: "Pitch.key", Folder: true}, {Name: "Passwords.app", Folder: true}} {
		if got := NewGuard(nil, nil).Protection(e); got.Level != Ordinary {
			t.Errorf("%+v is %v", e, got)
		}
	}
}

func TestPersonsOwnWords(t *testing.T) {
	guard := NewGuard([]string{"Project X", "müller", "q", " "}, []string{"diary", "日記"})
	for want, names := range map[Level]string{
		Personal: "project_x.zip|ProjectX-setup.exe|MÜLLER.pdf|q.txt|a q 1.txt|tax.pdf", Secret: "MyDiary2024.txt|私の日記.txt|tax diary.pdf",
		Ordinary: "subsidiary.pdf|project.zip|quiz.txt",
	} {
		each(names, func(name string) {
			if got := guard.Protection(Entry{Name: name}); got.Level != want {
				t.Errorf("%q is %v, want level %v", name, got, want)
			}
		})
	}
}

func BenchmarkProtection(b *testing.B) {
	guard := NewGuard(nil, nil)
	for i := 0; b.Loop(); i++ {
		guard.Protection(Entry{Name: commonNames[i%len(commonNames)]})
	}
}
