//! The line that `keyheist check --json` prints for a file.

use serde::Serialize;

use super::file::CheckedFile;
use crate::{
    cli::Status,
    design, json,
    level::{Diagnostic, Severity},
};

#[derive(Serialize)]
struct FileJson<'a> {
    file: String,
    ok: bool,
    solvable: Option<bool>,
    loot: Option<u32>,
    total_loot: Option<u32>,
    par: Option<u32>,
    proven: bool,
    diagnostics: Vec<DiagnosticJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    design: Option<&'a design::DesignReport>,
}

#[derive(Serialize)]
struct DiagnosticJson<'a> {
    severity: Severity,
    code: &'static str,
    message: &'a str,
    suggestion: &'a str,
    line: Option<usize>,
    column: Option<usize>,
}

pub fn line(file: &CheckedFile) -> String {
    let report = &file.report;
    json::line(&FileJson {
        file: file.path.display().to_string(),
        ok: file.status == Status::Yes,
        solvable: report.solvable(),
        loot: report.haul.and_then(|haul| haul.found),
        total_loot: report.level.as_ref().map(|level| level.board().total_loot()),
        par: report.par(),
        proven: file.proven(),
        diagnostics: report.diagnostics.iter().map(DiagnosticJson::new).collect(),
        design: file.design.as_ref(),
    })
}

impl<'a> DiagnosticJson<'a> {
    fn new(diagnostic: &'a Diagnostic) -> Self {
        let (line, column) = diagnostic.place().map(|place| (place.line, place.column)).unzip();
        let Diagnostic { code, message, suggestion, .. } = diagnostic;
        Self { severity: code.severity(), code: code.name(), message, suggestion, line, column }
    }
}
