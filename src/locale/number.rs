//! Numbers as each language writes and counts them, from Unicode's CLDR data.

use fixed_decimal::{Decimal, Sign, SignedRoundingMode, UnsignedRoundingMode};
use icu_decimal::{
    DecimalFormatter,
    options::{DecimalFormatterOptions, GroupingStrategy},
};
use icu_plurals::{PluralCategory, PluralRules};

use super::Language;

/// More would show the rounding errors of a game's arithmetic.
const MOST_FRACTION_DIGITS: i16 = 6;
/// The limit of `Intl.NumberFormat`, whose options these are.
const MOST_DIGITS: i16 = 21;

/// The options of Fluent's `NUMBER` function.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NumberOptions {
    is_percent: bool,
    is_ordinal: bool,
    grouping: GroupingStrategy,
    min_integer_digits: i16,
    min_fraction_digits: i16,
    max_fraction_digits: Option<i16>,
    min_significant_digits: Option<i16>,
    max_significant_digits: Option<i16>,
}

impl NumberOptions {
    /// Sets an option as a message writes it, and says whether that is one that we honour.
    pub fn set(&mut self, name: &str, value: &str) -> bool {
        let digits = value.parse::<f64>().ok().map(|count| (count as i16).clamp(0, MOST_DIGITS));
        match (name, value, digits) {
            ("style", "decimal" | "percent", _) => self.is_percent = value == "percent",
            ("type", "cardinal" | "ordinal", _) => self.is_ordinal = value == "ordinal",
            ("useGrouping", "false" | "0", _) => self.grouping = GroupingStrategy::Never,
            ("useGrouping", "true" | "1" | "always", _) => self.grouping = GroupingStrategy::Always,
            ("useGrouping", "auto", _) => self.grouping = GroupingStrategy::Auto,
            ("useGrouping", "min2", _) => self.grouping = GroupingStrategy::Min2,
            ("minimumIntegerDigits", _, Some(count)) => self.min_integer_digits = count,
            ("minimumFractionDigits", _, Some(count)) => {
                self.min_fraction_digits = count.min(MOST_FRACTION_DIGITS)
            }
            ("maximumFractionDigits", _, Some(count)) => {
                self.max_fraction_digits = Some(count.min(MOST_FRACTION_DIGITS))
            }
            ("minimumSignificantDigits", _, Some(count)) => self.min_significant_digits = Some(count.max(1)),
            ("maximumSignificantDigits", _, Some(count)) => self.max_significant_digits = Some(count.max(1)),
            _ => return false,
        }
        true
    }
}

/// A number in a message, with the way that it is to be shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Number {
    pub value: f64,
    pub options: NumberOptions,
}

impl Number {
    pub fn new(value: f64) -> Self {
        Self { value, options: NumberOptions::default() }
    }

    /// A number as a Fluent file writes it. `1.50` keeps both of its decimals.
    pub fn from_literal(text: &str) -> Self {
        let mut number = Self::new(text.parse().unwrap_or_default());
        let decimals = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        number.options.min_fraction_digits = decimals.min(MOST_FRACTION_DIGITS as usize) as i16;
        number
    }

    /// Writes the number with the language's digits, separators and percent sign.
    pub fn format(self, language: Language) -> String {
        let options = DecimalFormatterOptions::from(self.options.grouping);
        let formatter = DecimalFormatter::try_new((&language.identifier()).into(), options);
        let (Some(digits), Ok(formatter)) = (self.digits(), formatter) else { return self.value.to_string() };
        let text = formatter.format(&digits).to_string();
        if self.options.is_percent { as_percent(&text, language) } else { text }
    }

    /// The plural form that goes with the number as it is shown: "1.0" is not `one` in English.
    pub fn plural_category(self, language: Language) -> PluralCategory {
        // A language counts alike in any script, but ICU4X would take `sr-Latn` for a language that it does not know.
        let mut identifier = language.identifier();
        identifier.script = None;
        identifier.region.take_if(|_| identifier.language.as_str() != "pt");
        let preferences = (&identifier).into();
        let rules = if self.options.is_ordinal {
            PluralRules::try_new_ordinal(preferences)
        } else {
            PluralRules::try_new_cardinal(preferences)
        };
        match (rules, self.digits()) {
            (Ok(rules), Some(digits)) => rules.category_for(&digits),
            _ => PluralCategory::Other,
        }
    }

    /// Rounded and padded as the options say. `None` if it is not finite.
    fn digits(self) -> Option<Decimal> {
        let options = self.options;
        let half_away_from_zero = SignedRoundingMode::Unsigned(UnsignedRoundingMode::HalfExpand);
        let mut digits: Decimal = self.value.to_string().parse().ok()?;
        if options.is_percent {
            digits.multiply_pow10(2);
            digits.trim_start();
        }
        if options.min_significant_digits.is_some() || options.max_significant_digits.is_some() {
            let most = options.max_significant_digits.unwrap_or(MOST_DIGITS);
            digits.round_with_mode(digits.nonzero_magnitude_start() + 1 - most, half_away_from_zero);
            digits.trim_end();
            let last = digits.nonzero_magnitude_start() + 1 - options.min_significant_digits.unwrap_or(1);
            digits.pad_end(last.min(0));
        } else {
            let usual = if options.is_percent { 0 } else { MOST_FRACTION_DIGITS };
            let most = options.max_fraction_digits.unwrap_or(usual).max(options.min_fraction_digits);
            digits.round_with_mode(-most, half_away_from_zero);
            digits.trim_end();
            digits.pad_end(-options.min_fraction_digits);
        }
        digits.pad_start(options.min_integer_digits);
        if digits.is_zero() {
            digits.set_sign(Sign::None);
        }
        Some(digits)
    }
}

/// The languages that put a no-break space before the percent sign, as of CLDR 48. ICU4X has the percent patterns only
/// in its experimental crate.
const SPACED_PERCENT: [&str; 28] = [
    "be", "br", "ca", "ce", "cs", "cv", "da", "de", "es", "fi", "fo", "fr", "gl", "hr", "kl", "lb", "lt",
    "mk", "nb", "nn", "no", "ro", "ru", "sk", "sl", "sv", "tk", "tt",
];

fn as_percent(number: &str, language: Language) -> String {
    let has_arabic_digits =
        number.contains(|digit| matches!(digit, '\u{660}'..='\u{669}' | '\u{6F0}'..='\u{6F9}'));
    let (sign, unsigned) = number.split_at(number.find(char::is_numeric).unwrap_or(0));
    match language.parts() {
        _ if has_arabic_digits => format!("{number}\u{66A}"),
        ("tr" | "ku", ..) => format!("{sign}%{unsigned}"),
        ("eu", ..) => format!("{sign}%\u{A0}{unsigned}"),
        ("ar", ..) => format!("{number}\u{200E}%\u{200E}"),
        ("de" | "fr", _, Some("CH" | "LI")) => format!("{number}%"),
        ("es", _, Some(region)) if region != "ES" => format!("{number}%"),
        (language, ..) if SPACED_PERCENT.contains(&language) => format!("{number}\u{A0}%"),
        _ => format!("{number}%"),
    }
}
