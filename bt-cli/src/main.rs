//! The command `bt`.

mod check;
mod draw;
mod models;
mod scaffold;
mod trees;
mod view;

use std::io::{self, Write};
use std::process::ExitCode;

use bt_syntax::import::place::Mistakes;
use clap::{Parser, Subcommand};

use crate::draw::Style;
use crate::trees::Files;

/// Works with BehaviorTree.CPP's XML files, and opens logs.
#[derive(Parser)]
#[command(name = "bt", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Finds mistakes in every tree, and exits with 1 if any is an error
    Check(Files),
    /// Prints Rust that imports the main tree, with a stub for each of your nodes
    Scaffold(Files),
    /// Prints the main tree, with its subtrees expanded
    Draw {
        #[command(flatten)]
        files: Files,
        /// What to print
        #[arg(long = "as", value_enum, default_value = "text")]
        style: Style,
    },
    /// Opens logs, or a firmware's journal, in the replay page
    View(view::Request),
}

fn main() -> ExitCode {
    let mut errors = Mistakes::default();
    let output = match Arguments::parse().command {
        Command::Check(files) => Some(check::report(&files, &mut errors)),
        Command::Scaffold(files) => scaffold::program(&files, &mut errors),
        Command::Draw { files, style } => draw::picture(&files, style, &mut errors),
        Command::View(request) => {
            return view::show(&request).map_or_else(
                |error| {
                    eprintln!("error: {error}");
                    ExitCode::FAILURE
                },
                |()| ExitCode::SUCCESS,
            );
        }
    };
    let written = match output {
        Some(output) => io::stdout().write_all(output.as_bytes()),
        None => errors.all().iter().try_for_each(|error| writeln!(io::stderr(), "error: {error}\n")),
    };
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: cannot print the result: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::from(u8::from(!errors.all().is_empty())),
    }
}
