//! The answer to each request, in the protocol's types.

use std::collections::{BTreeMap, HashMap};

use gen_lsp_types as lsp;

use super::{
    documents::{OpenDocument, Session, uri_of},
    positions::Positions,
};
use crate::{
    color::Color,
    diagnostic::{Diagnostic, Severity},
    error::Result,
    markup::{
        SuggestionKind,
        analysis::{self, Completion, CompletionKind, Destination, Heading, HeadingKind, Site, Span},
    },
};

const SOURCE: &str = "proscenium";

fn markdown(value: String) -> lsp::MarkupContent {
    lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value }
}

fn diagnostic(fault: &Diagnostic, positions: &Positions) -> lsp::Diagnostic {
    let help = fault.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
    lsp::Diagnostic {
        range: positions.range(Span { start: fault.bytes.start, end: fault.bytes.end }),
        severity: Some(if fault.severity == Severity::Error {
            lsp::DiagnosticSeverity::Error
        } else {
            lsp::DiagnosticSeverity::Warning
        }),
        code: Some(fault.code.to_string().into()),
        source: Some(SOURCE.into()),
        ..bare_diagnostic(format!("{}{help}", fault.message))
    }
}

/// An error at the start of a file.
fn bare_diagnostic(message: String) -> lsp::Diagnostic {
    let (severity, source) = (Some(lsp::DiagnosticSeverity::Error), Some(SOURCE.into()));
    lsp::Diagnostic::new(
        lsp::Range::default(),
        severity,
        None,
        None,
        source,
        message.into(),
        None,
        None,
        None,
    )
}

/// The diagnostics of every file that an open document uses, by their URIs. An open document has a list even if it is empty.
pub fn diagnostics(open: &BTreeMap<String, OpenDocument>) -> BTreeMap<String, Vec<lsp::Diagnostic>> {
    let mut all = BTreeMap::<String, Vec<_>>::new();
    for document in open.values() {
        let own = all.entry(document.uri.to_string()).or_default();
        own.extend(document.membership.fault.clone().map(bare_diagnostic));
        let Some(checked) = &document.checked else { continue };
        for faults in checked.diagnostics().chunk_by(|one, next| one.path == next.path) {
            let path = &faults[0].path;
            let source = checked.sources().find(|source| source.document.path() == path);
            let positions = Positions::of(source.map_or("", |source| &source.document.text));
            let uri = uri_of(open, path).unwrap_or_else(|| document.uri.clone());
            let known = all.entry(uri.to_string()).or_default();
            for new in faults.iter().map(|fault| diagnostic(fault, &positions)) {
                if !known.contains(&new) {
                    known.push(new);
                }
            }
        }
    }
    all
}

impl Session<'_> {
    fn positions(&self) -> Positions<'_> {
        Positions::of(&self.document.text)
    }

    /// Those in one file must follow each other.
    fn locations(&self, sites: &[Site]) -> Vec<lsp::Location> {
        let mut locations = Vec::new();
        for in_file in sites.chunk_by(|one, next| one.source.path == next.source.path) {
            let document = &in_file[0].source.document;
            let Some(uri) = uri_of(self.others, document.path()) else { continue };
            let positions = Positions::of(&document.text);
            locations.extend(
                in_file.iter().map(|site| lsp::Location::new(uri.clone(), positions.range(site.span))),
            );
        }
        locations
    }

    pub fn completion(&self, position: lsp::Position) -> Vec<lsp::CompletionItem> {
        let positions = self.positions();
        let Some((word, all)) = analysis::complete(self.workspace, self.checked, positions.byte(position))
        else {
            return Vec::new();
        };
        let range = positions.range(word);
        let item =
            |(index, Completion { text, kind, detail, doc }): (usize, Completion)| lsp::CompletionItem {
                kind: Some(completion_kind(kind)),
                detail: (!detail.is_empty()).then_some(detail),
                documentation: (!doc.is_empty()).then(|| markdown(doc).into()),
                // The most likely come first.
                sort_text: Some(format!("{index:05}")),
                text_edit: Some(lsp::TextEdit::new(range, text.clone()).into()),
                label: text,
                ..Default::default()
            };
        all.into_iter().enumerate().map(item).collect()
    }

    pub fn hover(&self, position: lsp::Position) -> Option<lsp::Hover> {
        let positions = self.positions();
        let (span, words) = analysis::hover(self.workspace, self.checked, positions.byte(position))?;
        Some(lsp::Hover { contents: markdown(words).into(), range: Some(positions.range(span)) })
    }

    pub fn definition(&self, position: lsp::Position) -> Vec<lsp::Location> {
        let locations = |destination| match destination {
            Destination::Site(site) => self.locations(&[site]),
            Destination::Line(file, line) => {
                let start = lsp::Position::new(line as u32, 0);
                let uri = uri_of(self.others, &file.to_string_lossy());
                uri.map(|uri| lsp::Location::new(uri, lsp::Range::new(start, start))).into_iter().collect()
            }
        };
        analysis::definition(self.workspace, self.checked, self.positions().byte(position))
            .into_iter()
            .flat_map(locations)
            .collect()
    }

    pub fn references(&mut self, position: lsp::Position, with_declaration: bool) -> Vec<lsp::Location> {
        let byte = self.positions().byte(position);
        let sites = analysis::references(self.workspace, self.checked, byte, with_declaration);
        self.locations(&sites)
    }

    pub fn prepare_rename(&self, position: lsp::Position) -> Result<lsp::Range> {
        let positions = self.positions();
        analysis::renamable(self.checked, positions.byte(position)).map(|span| positions.range(span))
    }

    pub fn rename(&mut self, position: lsp::Position, new_name: &str) -> Result<lsp::WorkspaceEdit> {
        let byte = self.positions().byte(position);
        let (sites, mut changes) =
            (analysis::rename(self.workspace, self.checked, byte, new_name)?, HashMap::<_, Vec<_>>::new());
        for lsp::Location { uri, range } in self.locations(&sites) {
            changes.entry(uri).or_default().push(lsp::TextEdit::new(range, new_name.into()));
        }
        // A file that a link also leads to is met twice.
        for edits in changes.values_mut() {
            edits.sort_by_key(|edit| (edit.range.start.line, edit.range.start.character));
            edits.dedup();
        }
        Ok(lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() })
    }

    pub fn outline(&self) -> Vec<lsp::DocumentSymbol> {
        symbols(analysis::outline(self.checked), &self.positions())
    }

    pub fn colors(&self) -> Vec<lsp::ColorInformation> {
        let (colors, positions) =
            (self.checked.document().map(analysis::colors).unwrap_or_default(), self.positions());
        let information = |(span, color): (Span, Color)| {
            lsp::ColorInformation::new(
                positions.range(span),
                lsp::Color::new(color.r, color.g, color.b, color.a),
            )
        };
        colors.into_iter().map(information).collect()
    }

    pub fn quick_fixes(&self, range: lsp::Range) -> Vec<lsp::CodeAction> {
        let Some(document) = self.checked.document() else { return Vec::new() };
        let positions = self.positions();
        let fix = |fault: &Diagnostic| {
            let shown = diagnostic(fault, &positions);
            if fault.path != document.path() || shown.range.end < range.start || range.end < shown.range.start
            {
                return None;
            }
            let (span, name) = analysis::quick_fix(document, fault)?;
            let edits = vec![lsp::TextEdit::new(positions.range(span), name.into())];
            Some(lsp::CodeAction {
                title: format!("Change to `{name}`"),
                kind: Some(lsp::CodeActionKind::QuickFix),
                diagnostics: Some(vec![shown]),
                is_preferred: Some(true),
                edit: Some(lsp::WorkspaceEdit {
                    changes: Some([(self.document.uri.clone(), edits)].into()),
                    ..Default::default()
                }),
                ..Default::default()
            })
        };
        self.checked.diagnostics().iter().filter_map(fix).collect()
    }

    /// One edit from the first difference to the last. A file with faults of syntax gets none.
    pub fn formatting(&self) -> Vec<lsp::TextEdit> {
        let Some(new) = self.checked.document().and_then(|document| document.formatted_text().ok()) else {
            return Vec::new();
        };
        let old = &self.document.text;
        // Whole lines, so that no edit starts inside a character or a line's ending.
        let (old_lines, new_lines): (Vec<_>, Vec<_>) =
            (old.split_inclusive('\n').collect(), new.split_inclusive('\n').collect());
        let same_start = old_lines.iter().zip(&new_lines).take_while(|(old, new)| old == new).count();
        let (old_rest, new_rest) = (&old_lines[same_start..], &new_lines[same_start..]);
        let same_end =
            old_rest.iter().rev().zip(new_rest.iter().rev()).take_while(|(old, new)| old == new).count();
        let length = |lines: &[&str]| lines.iter().map(|line| line.len() as u32).sum::<u32>();
        let start = length(&old_lines[..same_start]);
        let span = Span { start, end: start + length(&old_rest[..old_rest.len() - same_end]) };
        let edit =
            lsp::TextEdit::new(self.positions().range(span), new_rest[..new_rest.len() - same_end].concat());
        if *old == new { Vec::new() } else { vec![edit] }
    }
}

pub fn color_presentation(color: lsp::Color) -> Vec<lsp::ColorPresentation> {
    let label =
        analysis::color_source(Color::rgba(color.red, color.green, color.blue, color.alpha).sanitized());
    vec![lsp::ColorPresentation { label, text_edit: None, additional_text_edits: None }]
}

fn completion_kind(kind: CompletionKind) -> lsp::CompletionItemKind {
    use lsp::CompletionItemKind as Shown;
    match kind {
        CompletionKind::Keyword => Shown::Keyword,
        CompletionKind::Type => Shown::Class,
        CompletionKind::Property => Shown::Property,
        CompletionKind::Event => Shown::Event,
        CompletionKind::Message => Shown::Text,
        CompletionKind::Value(SuggestionKind::Word) => Shown::EnumMember,
        CompletionKind::Value(SuggestionKind::Token | SuggestionKind::Resource) => Shown::Constant,
        CompletionKind::Value(SuggestionKind::Style) => Shown::Interface,
        CompletionKind::Value(SuggestionKind::Id | SuggestionKind::Timeline) => Shown::Reference,
        CompletionKind::Value(SuggestionKind::Data) => Shown::Variable,
        CompletionKind::Value(SuggestionKind::Function) => Shown::Function,
        CompletionKind::Value(_) => Shown::File,
    }
}

fn symbols(headings: Vec<Heading>, positions: &Positions) -> Vec<lsp::DocumentSymbol> {
    let symbol = |heading: Heading| {
        let kind = match heading.kind {
            HeadingKind::Resource => lsp::SymbolKind::Constant,
            HeadingKind::Prop => lsp::SymbolKind::Property,
            HeadingKind::Event => lsp::SymbolKind::Event,
            HeadingKind::Style => lsp::SymbolKind::Interface,
            HeadingKind::Timeline => lsp::SymbolKind::Function,
            HeadingKind::Widget => lsp::SymbolKind::Object,
            HeadingKind::Instance => lsp::SymbolKind::Class,
            HeadingKind::Flow => lsp::SymbolKind::Namespace,
        };
        let (range, name_range) = (positions.range(heading.span), positions.range(heading.name_span));
        let children = Some(symbols(heading.children, positions));
        lsp::DocumentSymbol::new(heading.name, heading.detail, kind, None, None, range, name_range, children)
    };
    headings.into_iter().map(symbol).collect()
}
