//! Numbers in messages. The expected forms are those of `Intl.NumberFormat` and `Intl.PluralRules` with CLDR 48.

use proscenium::prelude::*;

use super::languages::speaking;

fn formatted(tag: &str, placeable: &str, number: f64) -> String {
    let mut ui = speaking(tag, &[(tag, &format!("n = {{ {placeable} }}"))]);
    ui.translate(&tr("n").arg("n", number)).replace(['\u{2068}', '\u{2069}'], "")
}

fn forms(tag: &str, selector: &str, numbers: &[f64]) -> String {
    let variants = "[zero] zero\n [one] one\n [two] two\n [few] few\n [many] many\n *[other] other\n";
    let form = |number: &f64| formatted(tag, &format!("{selector} ->\n {variants}"), *number);
    numbers.iter().map(form).collect::<Vec<_>>().join(" ")
}

#[test]
fn plural_forms_go_by_the_last_digits_where_a_language_counts_so() {
    let numbers = [15.0, 22.0, 103.0, 111.0, 1001.0];
    assert_eq!(forms("ar", "$n", &numbers), "many many few many other");
    assert_eq!(forms("lt", "$n", &numbers), "other few few other one");
    assert_eq!(forms("be", "$n", &numbers), "many few few many one");
    assert_eq!(forms("ru", "$n", &numbers), "many few few many one");
    assert_eq!(forms("fr", "$n", &[0.0, 1.5, 2.0, 1e6]), "one one other many");
}

#[test]
fn a_language_counts_alike_in_any_script_and_under_an_older_code() {
    for tag in ["sr-Latn", "sr-ME", "bs-Cyrl", "sh"] {
        assert_eq!(forms(tag, "$n", &[1.0, 22.0, 5.0]), "one few other", "{tag}");
    }
    assert_eq!([forms("pt", "$n", &[0.0]), forms("pt-PT", "$n", &[0.0])], ["one", "other"]);
    assert_eq!(
        "prs".parse::<proscenium::Language>().unwrap().direction(),
        proscenium::ReadingDirection::RightToLeft
    );
}

#[test]
fn plural_forms_follow_the_number_as_it_is_shown() {
    assert_eq!(forms("en", "NUMBER($n, minimumFractionDigits: 1)", &[1.0]), "other");
    assert_eq!(forms("en", "NUMBER($n, maximumFractionDigits: 0)", &[1.2]), "one");
    assert_eq!(forms("en", "NUMBER($n, type: \"ordinal\")", &[1.0, 22.0, 103.0, 11.0]), "one two few other");
}

#[test]
fn numbers_have_their_languages_digits_and_separators() {
    for (tag, expected) in [
        ("en", "-1,234,567.5"),
        ("de", "-1.234.567,5"),
        ("fr", "-1\u{202F}234\u{202F}567,5"),
        ("hi", "-12,34,567.5"),
        ("ar-EG", "\u{61C}-١٬٢٣٤٬٥٦٧٫٥"),
    ] {
        assert_eq!(formatted(tag, "$n", -1_234_567.5), expected);
    }
}

#[test]
fn a_region_writes_numbers_its_own_way_in_its_languages_messages() {
    let mut ui = speaking("es-MX", &[("es", "n = { $n }")]);
    assert_eq!(ui.translate(&tr("n").arg("n", 12_345.5)), "12,345.5");
}

#[test]
fn the_options_of_number_are_honoured() {
    for (tag, options, number, expected) in [
        ("en", "style: \"percent\"", 0.25, "25%"),
        ("en", "style: \"percent\"", 0.005, "1%"),
        ("en", "style: \"percent\", maximumFractionDigits: 1", 0.1234, "12.3%"),
        ("de", "style: \"percent\"", 0.25, "25\u{A0}%"),
        ("tr", "style: \"percent\"", -0.25, "-%25"),
        ("en", "minimumIntegerDigits: 2", 7.0, "07"),
        ("en", "useGrouping: \"false\"", 2024.0, "2024"),
        ("de", "minimumFractionDigits: 2", 3.0, "3,00"),
        ("en", "maximumFractionDigits: 0", 2.5, "3"),
        ("en", "maximumSignificantDigits: 2", 1250.0, "1,300"),
        ("en", "minimumSignificantDigits: 3", 0.5, "0.500"),
    ] {
        assert_eq!(formatted(tag, &format!("NUMBER($n, {options})"), number), expected, "{options}");
    }
}

#[test]
fn an_option_that_has_no_effect_is_reported() {
    let mut ui = speaking("en", &[("en", "price = { NUMBER($n, style: \"currency\") }")]);
    assert_eq!(ui.translate(&tr("price").arg("n", 5)), "5");
    assert!(ui.drain_diagnostics().any(|it| it.message.contains("price: NUMBER has no option style")));
}
