//! What a faulty file is told.

use super::*;

#[test]
fn each_fault_has_its_code_place_and_help() {
    let others = [("card.dui", super::language::CARD), ("loop.dui", "use \"a.dui\"")];
    for (file, expected) in [
        ("Row { Gap = 1 $ }", "DUI1001 1:15"),
        ("Text { Text = \"a }", "DUI1002 1:15"),
        ("Row { Color = #12345 }", "DUI1003 1:15 a colour is"),
        ("Row { Gap = 12px }", "DUI1003 1:13 numbers are"),
        ("Row {\n\tGap = }", "DUI2001 2:8"),
        ("Row A {}\rRow B {}", "DUI2006 2:1 put them"),
        ("use \"none.dui\"\nRow {}", "DUI2012 1:5"),
        ("use \"loop.dui\"", "DUI2012 1:5"),
        ("Row Name { Text NAME }", "DUI3001 1:17"),
        ("Row { Buton B }", "DUI3003 1:7 did you mean `Button`?"),
        ("style Large {}  Row : Larg", "DUI3004 1:23 did you mean `Large`?"),
        ("Button { OnClik -> Go }", "DUI3005 1:10 did you mean `OnClick`?"),
        ("Row { when Hoverd { Gap = 1 } }", "DUI3005 1:12 did you mean `Hovered`?"),
        ("style A : B {}  style B : A {}", "DUI3015 1:27"),
        ("Row { slot A default  slot B default }", "DUI3022 1:28"),
        ("Text 名前 { FontSiz = 3 }", "DUI4001 1:11 did you mean `FontSize`?"),
        ("Row { Align = Centre }", "DUI4003 1:15 did you mean `Center`?"),
        ("props { Text T }  Text { Text = T }", "DUI4003 1:33 to bind it"),
        ("props { Text T }  Row { Gap <- T }", "DUI4003 1:32"),
        ("props { Number N }  Row { Gap <-> N }", "DUI4003 1:27 bind it one way"),
        ("Row { Color = @Theme.Acent }", "DUI4007 1:15 did you mean `Theme.Accent`?"),
        ("Image { Source = /art/none }", "DUI4008 1:18"),
        ("List { Text T }", "DUI5001 1:8"),
        ("/card { slot Bodi {} }", "DUI5020 1:14 did you mean `Body`?"),
        ("Row { /a Me }", "DUI6001 1:7"),
    ] {
        let found = Disk::with(&[&others[..], &[("a.dui", file)]].concat()).library().check("a.dui");
        let brief: Vec<_> = found
            .iter()
            .map(|it| format!("{} {}:{} {}", it.code, it.line, it.column, it.help.as_deref().unwrap_or("")))
            .collect();
        assert!(brief.len() == 1 && brief[0].starts_with(expected), "{file}: {brief:?}");
    }
}

#[test]
fn several_are_told_at_once_with_excerpts() {
    let file = "Column {\n    Text A { Colour = #FFF }\n    Gap = = 2\n    Slidr B\n}";
    let error = Disk::with(&[("ui/a.dui", file)]).library().load("ui/a.dui").unwrap_err().to_string();
    let first = "\
error[DUI4001]: `Text` has no property `Colour`
 --> ui/a.dui:2:14
  |
2 |     Text A { Colour = #FFF }
  |              ^^^^^^
  |
  = help: did you mean `Color`?";
    assert!(
        error.starts_with(first) && error.contains("a.dui:3:11") && error.contains("a.dui:4:5"),
        "{error}"
    );
}
