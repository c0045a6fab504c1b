//! The manual against the product: its links lead somewhere, its commands run and its RON compiles.
//!
//! Its Rust runs as the samples' doc tests, and each tutorial has a test in `jobs`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use lissom_formats::from_ron;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The path and text of each page directly in these folders of the repository.
fn pages(folders: &[&str]) -> Vec<(PathBuf, String)> {
    let entries =
        folders.iter().flat_map(|folder| repository().join(folder).read_dir().into_iter().flatten());
    let files = entries.map(|entry| entry.unwrap().path());
    let pages = files.filter(|file| file.extension().is_some_and(|own| own == "md"));
    pages.map(|file| (file.clone(), fs::read_to_string(file).unwrap())).collect()
}

const REFERENCE: &[&str] = &["", "docs"];
const EVERYTHING: &[&str] = &["", "docs", "docs/tutorials"];

/// The text of each block of code in one of `languages`.
fn blocks(folders: &[&str], languages: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for (_, text) in pages(folders) {
        let all = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
        found.extend(all.filter(|(language, _)| languages.contains(language)).map(|(_, code)| code.into()));
    }
    assert!(!found.is_empty());
    found
}

/// What `lissom` prints: messages, then results.
fn lissom(folder: &Path, arguments: &[&str]) -> (bool, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_lissom")).args(arguments).current_dir(folder).output().unwrap();
    (output.status.success(), String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let anchor = |heading: &str| -> String {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|letter| letter.is_alphanumeric() || *letter == '-').collect()
    };
    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    for (page, text) in pages(EVERYTHING) {
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_section =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == section);
            let is_there =
                file.exists() && (section.is_empty() || fs::read_to_string(file).is_ok_and(has_section));
            assert!(is_there, "{}: {link}", page.display());
        }
    }
    for (page, _) in pages(&EVERYTHING[1..]) {
        assert!(readme.contains(&format!("/{}", page.file_name().unwrap().display())), "{}", page.display());
    }
}

#[test]
fn the_manual_and_the_program_name_the_same_options() {
    let options = |text: &str| -> Vec<String> {
        let words = text.split(|letter: char| !letter.is_ascii_alphabetic() && letter != '-');
        words
            .filter(|word| word.starts_with("--") && !["--help", "--version"].contains(word))
            .map(Into::into)
            .collect()
    };
    let (manual, here) =
        (pages(EVERYTHING).into_iter().map(|(_, text)| text).collect::<String>(), repository());
    let overview = lissom(&here, &["--help"]).1;
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> =
        listed.map_while(|line| line.split_whitespace().next()).filter(|own| *own != "help").collect();
    assert!(commands.contains(&"sample"));
    for command in commands {
        let known = options(&lissom(&here, &[command, "--help"]).1);
        let start = format!("lissom {command}");
        let uses: Vec<_> =
            manual.split(&start).skip(1).filter_map(|rest| rest.split(['\n', '`']).next()).collect();
        assert!(!uses.is_empty(), "{start} is not in the manual");
        for option in uses.into_iter().flat_map(options) {
            assert!(known.contains(&option), "{start} has no {option}");
        }
        for option in known {
            assert!(manual.contains(&option), "{start} {option} is not in the manual");
        }
    }
}

/// A copy of the samples, and the reader's own files that the manual supposes.
fn readers_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("samples")).unwrap();
    for name in ["ball", "explainer", "popup", "figure"].map(|name| format!("samples/{name}.ron")) {
        fs::copy(repository().join(&name), folder.path().join(name)).unwrap();
    }
    let (hero, take) = ("samples/figure.ron", "formats/tests/models/arm.bvh");
    for (name, source) in [("hero.ron", hero), ("walk.bvh", take), ("take.bvh", take)] {
        fs::copy(repository().join(source), folder.path().join(name)).unwrap();
    }
    let typo =
        fs::read_to_string(repository().join("samples/ball.ron")).unwrap().replacen("tangent", "tangnet", 1);
    fs::write(folder.path().join("typo.ron"), typo).unwrap();
    folder
}

#[test]
fn commands_print_what_the_manual_shows() {
    let folder = readers_folder();
    for block in blocks(REFERENCE, &["console"]) {
        let (line, shown) = block.strip_prefix("$ lissom ").unwrap().split_once('\n').unwrap();
        let (_, printed) = lissom(folder.path(), &line.split(' ').collect::<Vec<_>>());
        let rest = shown.split('…').try_fold(&*printed, |rest, part| Some(rest.split_once(part.trim())?.1));
        assert!(rest.is_some_and(|rest| rest.trim().is_empty()), "lissom {line}\n{printed}");
    }
}

#[test]
fn commands_succeed() {
    let (folder, script) = (readers_folder(), blocks(REFERENCE, &["sh"]).concat());
    for line in script.lines().filter_map(|line| line.strip_prefix("lissom ")) {
        let mut words: Vec<_> =
            line.split_whitespace().take_while(|word| !["&", "#"].contains(word)).collect();
        if words[0] == "render" {
            // Few and tiny frames, so that this is quick.
            for (option, value) in [("--size", "32x18"), ("--fps", "1")] {
                let place = words.iter().position(|word| *word == option);
                words.splice(place.map_or(words.len()..words.len(), |at| at..at + 2), [option, value]);
            }
        }
        let (is_done, printed) = lissom(folder.path(), &words);
        let lacks_tools = ["no graphics driver", "ffmpeg"].iter().any(|cause| printed.contains(cause));
        assert!(
            is_done || (lacks_tools && std::env::var_os("LISSOM_REQUIRE_GPU").is_none()),
            "{line}\n{printed}"
        );
    }
}

/// Most examples are parts of a document. Each is put in its place, and given the nodes and animations that it names.
#[test]
fn ron_compiles() {
    for part in blocks(EVERYTHING, &["ron"]) {
        let (mut nodes, mut animations) = (String::new(), String::new());
        match part.split(['(', '\n']).next().unwrap() {
            _ if part.contains("version:") => {
                from_ron(&part).unwrap();
                continue;
            }
            "" => nodes = part.clone(),
            "Timeline" | "Clip" => {
                animations = format!(r#""it": {},"#, part.trim_end().trim_end_matches(','))
            }
            track if track.contains('/') => animations = format!(r#""it": Clip(tracks: {{{part}}}),"#),
            named if named.starts_with('"') => animations = part.clone(),
            _ => animations = format!(r#""it": Timeline([{part}]),"#),
        }
        while let Err(error) =
            from_ron(&format!("(version: 1, nodes: [{nodes}], animations: {{{animations}}})"))
        {
            match error.cause.split('`').collect::<Vec<_>>()[..] {
                ["there is no node called ", name, ..] => {
                    nodes += &format!(r#"(name: "{name}", shape: Path(points: [(0, 0), (1, 1)])),"#);
                }
                ["there is no animation called ", name, ..] => {
                    animations += &format!(r#""{name}": Clip(length: 1),"#)
                }
                _ => panic!("{error}\n{part}"),
            }
        }
    }
}
