//! Holds the commands and their flags to those of the last release.

use acetate_api::Listing;
use clap::{Arg, Command, CommandFactory};

/// One promise a line, so that a new flag, value or alias only adds lines.
fn list_command(command: &Command, path: &str, listing: &mut Listing) {
    let required: Vec<_> = command.get_arguments().filter(|arg| arg.is_required_set()).map(name).collect();
    listing.insert(format!("{path}: requires [{}]", required.join(", ")));
    // Arguments that were enough stay enough when fewer are required.
    let prefix = format!("{path}: requires [");
    for line in include_str!("../../../tests/released/flags.txt").lines() {
        let released = line.strip_prefix(&prefix).map(|names| Vec::from_iter(names.trim_end_matches(']').split(", ")));
        if released.is_some_and(|released| required.iter().all(|name| released.contains(&name.as_str()))) {
            listing.insert(line.into());
        }
    }
    for arg in command.get_arguments().filter(|arg| !arg.is_hide_set()) {
        listing.extend(promises(arg).iter().map(|promise| format!("{path} {}: {promise}", name(arg))));
    }
    for inner in command.get_subcommands().filter(|inner| inner.get_name() != "help") {
        list_command(inner, &format!("{path} {}", inner.get_name()), listing);
    }
}

fn name(arg: &Arg) -> String {
    match (arg.get_long(), arg.get_index()) {
        (Some(long), _) => format!("--{long}"),
        (None, Some(index)) => format!("argument {index}"),
        (None, None) => arg.get_id().to_string(),
    }
}

fn promises(arg: &Arg) -> Vec<String> {
    let mut promises = Vec::from_iter(arg.get_short().map(|short| format!("is also -{short}")));
    if !arg.get_action().takes_values() {
        promises.push("is a switch".into());
        return promises;
    }
    promises.push("takes a value".into());
    if matches!(arg.get_action(), clap::ArgAction::Append) {
        promises.push("may be repeated".into());
    }
    promises.extend(arg.get_default_values().iter().map(|value| format!("defaults to {}", value.display())));
    for value in arg.get_possible_values() {
        promises.extend(value.get_name_and_aliases().map(|name| format!("accepts {name}")));
    }
    promises
}

#[test]
fn the_flag_listing_keeps_every_released_line_and_is_current() {
    let mut program = crate::Cli::command();
    program.build();
    let mut listing = Listing::new();
    list_command(&program, "acetate", &mut listing);
    acetate_api::assert_promises_kept("flags.txt", &listing);
}
