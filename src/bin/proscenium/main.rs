//! The `proscenium` command. It uses only the library's public API.

mod audit;
mod check;
mod edit;
mod format;
mod messages;
mod options;
mod play;
mod preview;
mod render;
mod secrets;
mod state;

use std::{
    io::{IsTerminal, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Parser, Subcommand};
use options::Options;
use proscenium::{Error, markup::Diagnostic};

/// Checks, formats, renders, audits, previews and edits `.dui` files.
#[derive(Parser)]
#[command(
    version,
    after_help = "It exits with 0 for success, 1 for errors in the input or findings, and 2 for wrong usage."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    /// Report all that is wrong with some files
    Check {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Check no names or values, and read no other file
        #[arg(long)]
        syntax_only: bool,
    },
    /// Open a class with no window, and write its picture or its state
    Render(render::Render),
    /// Report controls that cannot be reached and text that does not fit
    Audit(audit::Arguments),
    /// Show a class in a window, and reload it when it is saved
    Preview {
        file: PathBuf,
        /// Write all input to a file, which `render --script` plays
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
    },
    /// Edit a class visually. If there is no such file, the first edit makes it
    Design { file: PathBuf },
    /// Write one value into a file, as the designer would
    Set(edit::Set),
    /// Put files in the standard layout
    Fmt(format::Format),
    /// Write the project's strings into a Fluent file, and keep its translations in step
    Messages(messages::Messages),
    /// Serve a text editor, over standard input and output
    Lsp {
        /// Some editors pass this. There is no other way to talk
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print every type, property and event that files can name, in Markdown
    Reference,
}

/// Why the command has failed.
enum Failure {
    Library(Error),
    Other(String),
    /// It has been told already.
    Findings,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

type Outcome<T = ()> = Result<T, Failure>;

fn main() -> ExitCode {
    let Arguments { command, options } = Arguments::parse();
    let outcome = match command {
        Command::Check { files, syntax_only } => check::run(&files, syntax_only, &options),
        Command::Render(render) => render.run(&options),
        Command::Audit(audit) => audit.run(&options),
        Command::Preview { file, record } => preview::run(&file, record, &options),
        Command::Design { file } => edit::design(&file, &options),
        Command::Set(set) => set.run(&options),
        Command::Fmt(format) => format.run(),
        Command::Messages(messages) => messages.run(&options),
        Command::Lsp { .. } => serve(&options),
        Command::Reference => print_reference(&options),
    };
    outcome.inspect_err(tell_failure).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn serve(options: &Options) -> Outcome {
    let input = std::io::BufReader::new(std::io::stdin());
    Ok(proscenium::serve_language(input, std::io::stdout(), |file| options.project(file))?)
}

fn print_reference(options: &Options) -> Outcome {
    print(options.project(Path::new("."))?.library()?.reference().trim_end())
}

fn tell_failure(failure: &Failure) {
    match failure {
        Failure::Library(error) => tell_error(error),
        Failure::Other(cause) => eprintln!("error: {cause}"),
        Failure::Findings => {}
    }
}

fn counted(count: usize, what: &str) -> String {
    format!("{count} {what}{}", if count == 1 { "" } else { "s" })
}

fn print(text: &str) -> Outcome {
    writeln!(std::io::stdout(), "{text}")
        .map_err(|error| Failure::Other(format!("cannot write the result: {error}")))
}

fn tell(diagnostics: &[Diagnostic]) {
    let is_styled = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    for it in diagnostics.iter() {
        if is_styled {
            eprintln!("{it:#}\n")
        } else {
            eprintln!("{it}\n")
        };
    }
}

fn tell_error(error: &Error) {
    match error {
        Error::Markup(diagnostics) => tell(diagnostics),
        other => eprintln!("error: {other}"),
    }
}
