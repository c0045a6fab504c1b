//! What an import tells the user.

use lissom::Name;

/// What an import did, by the names that things have in the document.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportReport {
    pub added_nodes: Vec<Name>,
    pub added: Vec<Name>,
    pub updated: Vec<Name>,
    /// Animations that both the user and the file have changed: the user's, and the file's beside it.
    pub set_beside: Vec<(Name, Name)>,
    /// Animations that the file no longer has. They stay.
    pub missing: Vec<Name>,
    /// Nodes that the file no longer has. They stay, so that nothing which uses them breaks.
    pub missing_nodes: Vec<Name>,
    /// The animations that still drive those.
    pub stranded: Vec<Name>,
    /// Nodes whose number of morph targets has changed, whose keys go by their places.
    pub reshaped: Vec<Name>,
    /// The file's nodes that the document lacks, whose tracks were left out.
    pub left_out: Vec<Name>,
}
