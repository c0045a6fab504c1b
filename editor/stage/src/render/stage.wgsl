// Colours are in sRGB throughout and leave premultiplied. Lighting squares them, as a cheap linear space.

struct Globals {
    clip_from_world: mat4x4f,
    // The eye and 1, or the direction to it and 0.
    eye: vec4f,
    key_light: vec4f,
    // The ground under the shadow: centre x, height, centre z, half the width.
    shadow: vec4f,
    // The shadow's strength, and the height at which it has halved.
    shadow_fade: vec4f,
    sky_top: vec4f,
    sky_bottom: vec4f,
    grid_color: vec4f,
    // The grid's centre, and the radius at which it is gone.
    grid_center: vec4f,
    // The grid's second axis, and the finest spacing.
    grid_axis: vec4f,
    // How much of the finest lines is left, and their width in pixels.
    grid_lines: vec4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;
// The rows of joint matrices, and the morph targets in use.
@group(0) @binding(1) var deformers: texture_2d<f32>;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;
@group(2) @binding(0) var morphs: texture_2d<f32>;

struct Corner {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) joints: vec4u,
    @location(5) weights: vec4f,
    @location(6) row_x: vec4f,
    @location(7) row_y: vec4f,
    @location(8) row_z: vec4f,
    @location(9) tint: vec4f,
    // Emitted colour and roughness.
    @location(10) glow: vec4f,
    // The shift in clip space; the alpha below which there is a hole; and the material's alpha, or -1 if unused.
    @location(11) extra: vec4f,
    // The first joint's texel, the number of joints, the first morph's texel, the number of morphs.
    @location(12) deform: vec4u,
}

struct Surface {
    // Two passes over a see-through solid must agree on its depth.
    @builtin(position) @invariant clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) @interpolate(flat, either) glow: vec4f,
    // The opacity, the alpha below which there is a hole, and 1 where alpha blends.
    @location(5) @interpolate(flat, either) alpha: vec3f,
}

const TABLE_WIDTH = 2048u;

fn cell(index: u32) -> vec2u {
    return vec2u(index % TABLE_WIDTH, index / TABLE_WIDTH);
}

fn deformer(index: u32) -> vec4f {
    return textureLoad(deformers, cell(index), 0);
}

fn place(corner: Corner) -> Surface {
    var position = corner.position;
    var normal = corner.normal;
    for (var i = 0u; i < corner.deform.w; i++) {
        let morph = deformer(corner.deform.z + i);
        let at = (u32(morph.x) + corner.index) * 2u;
        position += morph.y * textureLoad(morphs, cell(at), 0).xyz;
        normal += morph.y * textureLoad(morphs, cell(at + 1u), 0).xyz;
    }
    var rows = mat3x4f(corner.row_x, corner.row_y, corner.row_z);
    for (var i = 0u; i < min(corner.deform.y, 1u) * 4u; i++) {
        let at = corner.deform.x + 3u * min(corner.joints[i], corner.deform.y - 1u);
        rows += mat3x4f(deformer(at), deformer(at + 1u), deformer(at + 2u)) * corner.weights[i];
    }
    // Cofactors keep normals square to a stretched surface. They are scaled so that tiny units do not underflow.
    let size = max(length(rows[0].xyz) + length(rows[1].xyz) + length(rows[2].xyz), 1e-30);
    let x = rows[0].xyz / size;
    let y = rows[1].xyz / size;
    let z = rows[2].xyz / size;
    let turned = normal * mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * sign(dot(x, cross(y, z)));

    var out: Surface;
    out.position = vec4f(position, 1.0) * rows;
    out.normal = turned / max(length(turned), 1e-15);
    out.uv = corner.uv;
    out.color = corner.color * vec4f(corner.tint.rgb, abs(corner.extra.w));
    out.glow = corner.glow;
    out.alpha = vec3f(corner.tint.a, corner.extra.z, f32(corner.extra.w >= 0.0 && corner.extra.z == 0.0));
    return out;
}

@vertex
fn mesh(corner: Corner) -> Surface {
    var out = place(corner);
    out.clip = globals.clip_from_world * vec4f(out.position, 1.0);
    out.clip += vec4f(corner.extra.xy * out.clip.w, 0.0, 0.0);
    return out;
}

fn finish(in: Surface, color: vec3f, alpha: f32) -> vec4f {
    let opacity = in.alpha.x * mix(1.0, alpha, in.alpha.z);
    return vec4f(saturate(color) * opacity, opacity);
}

fn light(in: Surface, base: vec3f, front: bool) -> vec3f {
    let to_eye = normalize(globals.eye.xyz - in.position * globals.eye.w);
    let facet = cross(normalize(dpdx(in.position)), normalize(dpdy(in.position)));
    let smooth_normal = select(-in.normal, in.normal, front);
    let normal = normalize(select(facet * sign(dot(facet, to_eye)), smooth_normal, dot(in.normal, in.normal) > 0.01));

    let key = globals.key_light.xyz;
    let facing = saturate(dot(normal, to_eye));
    let ambient = mix(vec3f(0.13, 0.125, 0.14), vec3f(0.27, 0.29, 0.34), normal.y * 0.5 + 0.5);
    let direct = vec3f(0.76, 0.73, 0.67) * saturate((dot(normal, key) + 0.15) / 1.15);
    let gloss = 1.0 - in.glow.w;
    let highlight = pow(saturate(dot(normal, normalize(key + to_eye))), 8.0 + 120.0 * gloss * gloss) * gloss * 0.4;
    let edge = (1.0 - facing) * (1.0 - facing);
    let rim = edge * edge * vec3f(0.05, 0.06, 0.08);
    return sqrt(base * base * (ambient + direct + 0.1 * facing) + highlight + rim + in.glow.rgb);
}

@fragment
fn lit(in: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let base = in.color * textureSample(image, image_sampler, in.uv);
    let color = light(in, base.rgb, front);
    if HOLES && base.a < in.alpha.y {
        discard;
    }
    return finish(in, color, base.a);
}

@fragment
fn unlit(in: Surface) -> @location(0) vec4f {
    let base = in.color * textureSample(image, image_sampler, in.uv);
    if HOLES && base.a < in.alpha.y {
        discard;
    }
    return finish(in, base.rgb, base.a);
}

override HOLES = false;

@fragment
fn ink(in: Surface) -> @location(0) vec4f {
    return finish(in, in.color.rgb, 1.0);
}

@fragment
fn printed(in: Surface) -> @location(0) vec4f {
    return finish(in, in.color.rgb, 1.0) * textureSample(image, image_sampler, in.uv);
}

// The shadow: what stands above the ground is seen from straight above, fainter with height, and blurred.

@vertex
fn caster(corner: Corner) -> Surface {
    var out = place(corner);
    out.clip = vec4f((out.position.xz - globals.shadow.xz) / globals.shadow.w * vec2f(1.0, -1.0), 0.5, 1.0);
    return out;
}

@fragment
fn darkness(in: Surface) -> @location(0) vec4f {
    let height = (in.position.y - globals.shadow.y) / globals.shadow_fade.y;
    return vec4f(in.alpha.x * step(1e-5, height) / (1.0 + max(height, 0.0)));
}

struct Spot {
    @builtin(position) clip: vec4f,
    // From -1 to 1 across the square.
    @location(0) at: vec2f,
}

fn square(index: u32) -> vec2f {
    return vec2f(vec2u(index & 1u, index >> 1u)) * 2.0 - 1.0;
}

@vertex
fn screen(@builtin(vertex_index) index: u32) -> Spot {
    return Spot(vec4f(square(index) * vec2f(1.0, -1.0), 0.0, 1.0), square(index));
}

fn blur(at: vec2f, direction: vec2f) -> vec4f {
    let step = direction * 1.5 / vec2f(textureDimensions(image));
    var sum = vec2f(0.0);
    for (var i = -4.0; i <= 4.0; i += 1.0) {
        sum += vec2f(textureSampleLevel(image, image_sampler, at * 0.5 + 0.5 + step * i, 0.0).r, 1.0) * exp(-i * i / 8.0);
    }
    return vec4f(sum.x / sum.y);
}

@fragment
fn blur_across(in: Spot) -> @location(0) vec4f {
    return blur(in.at, vec2f(1.0, 0.0));
}

@fragment
fn blur_down(in: Spot) -> @location(0) vec4f {
    return blur(in.at, vec2f(0.0, 1.0));
}

@vertex
fn ground(@builtin(vertex_index) index: u32) -> Spot {
    let at = square(index);
    let position = globals.shadow.xyz + vec3f(at.x, 0.0, at.y) * globals.shadow.w;
    return Spot(globals.clip_from_world * vec4f(position, 1.0), at);
}

@fragment
fn shadow(in: Spot) -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.0, textureSample(image, image_sampler, in.at * 0.5 + 0.5).r * globals.shadow_fade.x);
}

@fragment
fn sky(in: Spot) -> @location(0) vec4f {
    // A little noise hides the bands of a dark gradient.
    let noise = (fract(dot(in.clip.xy, vec2f(0.7548777, 0.5698403))) - 0.5) / 255.0;
    return mix(globals.sky_top, globals.sky_bottom, in.at.y * 0.5 + 0.5) + vec4f(vec3f(noise), 0.0);
}

@vertex
fn grid_square(@builtin(vertex_index) index: u32) -> Spot {
    let at = square(index);
    let offset = (vec3f(at.x, 0.0, 0.0) + globals.grid_axis.xyz * at.y) * globals.grid_center.w;
    return Spot(globals.clip_from_world * vec4f(globals.grid_center.xyz + offset, 1.0), at);
}

// Lines at whole numbers, which fade before they crowd.
fn lines(at: vec2f, pixel: vec2f) -> f32 {
    let distance = abs(fract(at + 0.5) - 0.5) / pixel;
    let cover = saturate(globals.grid_lines.y * 0.5 + 0.5 - distance) * saturate(1.3 - pixel * 5.0);
    return max(cover.x, cover.y);
}

@fragment
fn grid(in: Spot) -> @location(0) vec4f {
    let center = vec2f(globals.grid_center.x, dot(globals.grid_center.xyz, globals.grid_axis.xyz));
    let at = (center + in.at * globals.grid_center.w) / globals.grid_axis.w;
    let pixel = vec2f(length(vec2f(dpdx(at.x), dpdy(at.x))), length(vec2f(dpdx(at.y), dpdy(at.y))));
    let fine = globals.grid_lines.x;
    let axes = saturate(globals.grid_lines.y * 0.5 + 0.5 - abs(at) / pixel);
    let strength = max(lines(at, pixel) * fine * 0.55, lines(at / 10.0, pixel / 10.0) * mix(0.55, 0.75, fine));
    let fade = 1.0 - smoothstep(0.15, 1.0, length(in.at));
    return vec4f(globals.grid_color.rgb, 1.0) * globals.grid_color.a * max(strength, max(axes.x, axes.y)) * fade;
}
