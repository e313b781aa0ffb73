//! What `render` and `import` may replace, and what they leave when they fail.

use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    process::Command,
};

use crate::{Folder, GOOD, Run};

#[test]
fn render_replaces_nothing_but_a_picture() {
    let names = ["level.txt", "level.png", "other.ron", "notes.md", "a.svg", "png", "locked.png"];
    let folder = Folder::with(&names.map(|name| (name, GOOD)));
    symlink("other.ron", folder.path("link.png")).unwrap();
    symlink("circle.png", folder.path("circle.png")).unwrap();
    fs::set_permissions(folder.path("locked.png"), PermissionsExt::from_mode(0o444)).unwrap();
    for output in names.into_iter().chain(["link.png", "circle.png", "./level.png", "new.gif"]) {
        let run = folder.run(&format!("render level.png -o {output}"));
        let refusal = format!("cannot write {output}: ");
        assert!(run.status == 2 && run.err.contains(&refusal), "{output}: {}", run.err);
    }
    assert_eq!(names.map(|name| folder.read(name)), names.map(|_| GOOD));
}

#[test]
fn links_are_written_through_and_a_file_keeps_its_mode() {
    let folder = Folder::with(&[("a.ron", GOOD), ("maze", "@a"), ("far/old.PNG", "old")]);
    fs::set_permissions(folder.path("far/old.PNG"), PermissionsExt::from_mode(0o600)).unwrap();
    for (link, file) in
        [("a.png", "far/b.png"), ("far/b.png", "old.PNG"), ("maze-1.ron", "far/new")]
    {
        symlink(file, folder.path(link)).unwrap();
    }
    assert_eq!(folder.run("render a.ron -o a.png").status, 0);
    assert!(fs::read(folder.path("far/old.PNG")).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(folder.path("far/old.PNG").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(folder.run("import keymaze maze --out . --force").status, 0);
    assert!(folder.read("far/new").contains("\"@a\""));
    assert!(folder.path("a.png").is_symlink() && folder.path("maze-1.ron").is_symlink());
}

#[test]
fn a_full_disk_leaves_the_old_file_whole() {
    let files = [("a.ron", GOOD), ("maze", "@a"), ("a.png", "old"), ("maze-1.ron", "old")];
    let folder = Folder::with(&files);
    for arguments in ["render a.ron -o a.png", "import keymaze maze --out . --force"] {
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_keyheist")]).current_dir(&folder.0);
        let run = Run::of(&mut shell);
        assert!(run.status == 2 && run.err.contains("cannot write"), "{arguments}: {}", run.err);
    }
    assert_eq!(files.map(|(name, _)| folder.read(name)), files.map(|(_, text)| text));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), files.len());
}
