//! Files as editors save them, and files that ask for too much.

use proscenium::markup::{Code, Document};

use super::*;

const SAMPLE: &str = r#"// Größe
use "card.dui" as Card
resources { Color Ink = #123; Number Gap = 4 }
props { Data Items = [{ Id: 1 }]  Bool Open = true }
style Big { FontSize = 2e1  when Focused { Opacity = 0.5 } }
timeline In { loop = PingPong
    Name.Opacity: 0 = 0 ease OutBack, 0.2 = 1
    @0.1 -> Half
}
Column Root : Big { /* a
b */ Gap <- @Gap * 2
    + Animation { Timeline = In }
    Text Name (was: Old) { Text = "Zoë\t\"1\"" @key("name")  Color = @Ink  @slot Padding = (1, 2, 3, 4) }
    if Open && !(1 < -2) { Card A { slot Badge { Toggle { On <-> Open } } } } else { Widget { @fill 2 } }
    for x in Items key x.Id { Button { Text <- x.Id  OnClick -> Pick(x) } }
    rows Text (Text) { "a"; "b" }
}
"#;

fn disk(main: impl AsRef<[u8]>) -> Disk {
    let disk = Disk::with(&[("card.dui", super::language::CARD)]);
    disk.save("a.dui", main);
    disk
}

fn refusal(disk: &Disk) -> (Code, String) {
    let found = disk.library().check("a.dui").into_iter().next().expect("it was not refused");
    assert!(disk.library().load("a.dui").is_err());
    (found.code, found.message)
}

#[test]
fn marks_encodings_line_ends_and_tabs_change_nothing() {
    let outcome = |bytes: &[u8]| {
        assert_eq!(Document::parse("a.dui", bytes).unwrap().to_bytes(), bytes);
        let game = showing(disk(bytes).library().load("a.dui").unwrap().instance());
        (game.labels().join("|"), game.widget("Root").subtree().map(|it| it.rect()).collect::<Vec<_>>())
    };
    let windows = format!("\u{FEFF}{}", SAMPLE.replace('\n', "\r\n"));
    for bytes in [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        SAMPLE.replace('\n', "\r").replace("    ", "\t").into(),
    ] {
        assert_eq!(outcome(&bytes), outcome(SAMPLE.as_bytes()));
    }
    assert_eq!(refusal(&disk(b"Text { Text = \"Zo\xEB\" }")), (Code::Unreadable, "this is not UTF-8".into()));
}

#[test]
fn no_mutation_panics_and_each_prints_as_it_was() {
    let (mut random, mut built) = (fastrand::Rng::with_seed(7), 0);
    let pieces: Vec<_> = SAMPLE
        .split_inclusive([' ', '\n', '(', '.'])
        .chain(["\"", "/*", "\0", "é", "\\", "1e999", "-", "\r"])
        .collect();
    for _ in 0..1500 {
        let mut parts = pieces[..pieces.len() - 8].to_vec();
        for _ in 0..random.usize(1..4) {
            let (at, other) = (random.usize(..parts.len()), pieces[random.usize(..pieces.len())]);
            match random.u8(..3) {
                0 => parts[at] = other,
                1 => parts.insert(at, other),
                _ => _ = parts.remove(at),
            }
        }
        let text = parts.concat();
        assert_eq!(Document::parse("a.dui", text.as_bytes()).unwrap().to_bytes(), text.as_bytes());
        match disk(&text).library().load("a.dui") {
            Ok(class) => built += showing(class.instance()).labels().len().min(1),
            Err(error) => assert!(error.to_string().contains("error[DUI"), "{text}"),
        }
    }
    assert!(built > 30, "only {built} mutations came as far as a screen");
}

#[test]
fn depth_is_limited() {
    let nested = |depth: usize| format!("{}{}", "Row {".repeat(depth), "}".repeat(depth));
    let deepest = disk(nested(128)).library().load("a.dui").unwrap();
    assert_eq!(showing(deepest.instance().name("Root")).widget("Root").subtree().count(), 128);
    for file in [
        nested(129),
        nested(100_000),
        format!("Row {{ Gap <- {} }}", "(".repeat(100_000)),
        format!("Row {{ Gap <- 1{} }}", " + 1".repeat(100_000)),
        format!("Row {{ Gap <- {}1 }}", "!".repeat(100_000)),
        format!("Row {{ Gap = {} }}", "[{".repeat(100_000)),
        format!("Row {{ {} }}", "if true {".repeat(100_000)),
    ] {
        assert_eq!(refusal(&disk(file)).0, Code::TooDeep);
    }

    let chain = disk("Row { /f0 {} }");
    (0..500).for_each(|it| chain.save(&format!("f{it}.dui"), format!("Row {{ /f{} {{}} }}", it + 1)));
    assert_eq!(refusal(&chain).0, Code::TooDeep);
}

#[test]
fn cycles_are_named() {
    let cycle = disk("Row { /b {} }");
    cycle.save("b.dui", "extends /a");
    assert_eq!(refusal(&cycle).1, "a class contains itself: a.dui → b.dui → a.dui");
    assert_eq!(refusal(&disk("use \"a.dui\"")).1, "the imports are cyclic: a.dui → a.dui");
    assert!(refusal(&disk("resources { Number A = @B  Number B = @A }")).1.contains("defined by itself"));
}

#[test]
fn size_is_limited() {
    assert!(refusal(&disk(vec![b' '; (16 << 20) + 1])).1.contains("16 MiB"));

    let tenfold = |inner: String| format!("Row {{ {} }}", format!("{inner} {{}}\n").repeat(10));
    let bomb = disk(tenfold("/f30".into()));
    bomb.save("f0.dui", "Row {}");
    (0..30).for_each(|it| bomb.save(&format!("f{}.dui", it + 1), tenfold(format!("/f{it}"))));
    let (code, message) = refusal(&bomb);
    assert!(code == Code::TooMany && message.contains("the limit is 1000000"), "{message}");
}
