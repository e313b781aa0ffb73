//! The design report, the generator and the campaign.

mod campaign;
mod generator;
mod report;
mod secure;
#[path = "../support/security.rs"]
mod security;
#[path = "../support/mod.rs"]
mod support;

use std::process::{Command, Output};

use keyheist::{
    design::DesignReport,
    level::Level,
    solver::{self, Budget},
};

fn design_report(level: &Level) -> Option<DesignReport> {
    let (board, budget) = (level.board(), Budget::default());
    DesignReport::given(level, &solver::solve(board, &board.start_state(), &budget), &budget)
}

fn keyheist(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_keyheist")).args(args).output().unwrap()
}

fn stdout(args: &[&str]) -> String {
    let output = keyheist(args);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
