@group(0) @binding(0) var image: texture_2d<f32>;

// One triangle over the whole target.
@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn mean(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let low = vec2u(at.xy) * 2u;
    let high = min(low + 1u, textureDimensions(image) - 1u);
    let top = textureLoad(image, low, 0) + textureLoad(image, vec2u(high.x, low.y), 0);
    return (top + textureLoad(image, vec2u(low.x, high.y), 0) + textureLoad(image, high, 0)) / 4.0;
}
