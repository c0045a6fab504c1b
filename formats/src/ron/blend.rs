//! The parts of blends.

use lissom::{Layer, LayerMode, MixInput, Name, SpacePoint};

use super::collections::items;
use super::record::record;
use super::variant::variants;

items!(MixInput: "input", SpacePoint: "input", Layer: "input");

record! {
    MixInput as "Input" { animation: !, weight: ! }
    blank: MixInput { animation: "".into(), weight: 0.0 }
}

#[derive(Default, PartialEq)]
pub struct SpaceForm {
    pub axes: Vec<Name>,
    pub points: Vec<SpacePoint>,
}

record! {
    SpaceForm as "Space" { axes: !, points: ! }
    blank: SpaceForm::default()
}

record! {
    SpacePoint as "Point" { animation: !, at: ! }
    blank: SpacePoint { animation: "".into(), at: Vec::new() }
}

#[derive(Default, PartialEq)]
pub struct LayersForm {
    pub base: Name,
    pub layers: Vec<Layer>,
}

record! {
    LayersForm as "Layers" { base: !, layers: ! }
    blank: LayersForm::default()
}

record! {
    Layer as "Layer" { animation: !, weight, mode, mask }
    blank: Layer::new("")
}

variants!(LayerMode as "layer mode" { Override, Add; AddFrom });
