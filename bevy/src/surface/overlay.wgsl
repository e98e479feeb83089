// Blends a movie over a camera's picture as Flash does: by sRGB levels, with premultiplied alpha.

#import bevy_render::color_operations::{linear_rgb_to_oklab, linear_to_srgb, oklab_to_linear_rgb, srgb_to_linear}

struct Viewport {
    origin: vec2<i32>,
    size: vec2<i32>,
}

@group(0) @binding(0) var scene: texture_2d<f32>;
@group(0) @binding(1) var movie: texture_2d<f32>;
@group(0) @binding(2) var<uniform> viewport: Viewport;

fn to_levels(color: vec3<f32>) -> vec3<f32> {
#ifdef SRGB
    return color;
#else ifdef OKLAB
    return linear_to_srgb(oklab_to_linear_rgb(color));
#else
    return linear_to_srgb(color);
#endif
}

fn from_levels(levels: vec3<f32>) -> vec3<f32> {
#ifdef SRGB
    return levels;
#else ifdef OKLAB
    return linear_rgb_to_oklab(srgb_to_linear(levels));
#else
    return srgb_to_linear(levels);
#endif
}

@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let below = textureLoad(scene, vec2<i32>(position.xy), 0);
    let at = vec2<i32>(position.xy) - viewport.origin;
    if any(at < vec2(0)) || any(at >= viewport.size) {
        return below;
    }
    let above = textureLoad(movie, at * vec2<i32>(textureDimensions(movie)) / viewport.size, 0);
    if all(above == vec4(0.0)) {
        return below;
    }
    let blended = saturate(above + saturate(vec4(to_levels(below.rgb), below.a)) * (1.0 - above.a));
    return vec4(from_levels(blended.rgb), blended.a);
}
