//! naga translates our shaders, in each of their variants and with a game's material, for Direct3D, Metal and WebGL 2.

#[path = "../../src/paint/shader.rs"]
mod shader;

use std::error::Error;

use naga::{
    AddressSpace, Module, ShaderStage,
    back::{glsl, hlsl, msl, pipeline_constants::process_overrides},
    valid::{Capabilities, ModuleInfo, ValidationFlags, Validator},
};

type Outcome<T> = Result<T, Box<dyn Error>>;
type Translation = fn(&Module, &ModuleInfo) -> Outcome<String>;

const DISSOLVE: &str = "
fn material(in: MaterialInput) -> vec4f {
    let grain = fract(sin(dot(floor(in.uv * in.size), vec2f(12.9, 78.2)) + in.time) * 43758.5);
    return material_image(in.uv) * in.color * step(in.params.x, grain);
}";

/// Shader model 5.1 is what FXC compiles.
fn to_hlsl(module: &Module, info: &ModuleInfo) -> Outcome<String> {
    let (options, mut text) =
        (hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() }, String::new());
    let reflection = hlsl::Writer::new(&mut text, &options, &Default::default()).write(module, info, None)?;
    reflection.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?;
    Ok(text)
}

fn to_msl(module: &Module, info: &ModuleInfo) -> Outcome<String> {
    let options = msl::Options { lang_version: (2, 0), ..Default::default() };
    let (text, reflection) = msl::write_string(module, info, &options, &Default::default())?;
    reflection.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?;
    Ok(text)
}

/// The version that WebGL 2 has.
fn to_glsl_es(module: &Module, info: &ModuleInfo) -> Outcome<String> {
    let (options, mut text) = (
        glsl::Options {
            version: glsl::Version::Embedded { version: 300, is_webgl: true },
            ..Default::default()
        },
        String::new(),
    );
    for entry in &module.entry_points {
        let stage = glsl::PipelineOptions {
            shader_stage: entry.stage,
            entry_point: entry.name.clone(),
            multiview: None,
        };
        glsl::Writer::new(&mut text, module, info, &options, &stage, Default::default())?.write()?;
    }
    Ok(text)
}

/// The constants are the overrides of the shader, in the order of their ids.
fn translate(wgsl: &str, constants: &[u8], to: Translation) -> Outcome<String> {
    let module = naga::front::wgsl::parse_str(&shader::for_device(wgsl))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module)?;
    let stages: Vec<_> = module.entry_points.iter().map(|entry| entry.stage).collect();
    assert_eq!(stages, [ShaderStage::Vertex, ShaderStage::Fragment]);
    for (_, uniform) in module.global_variables.iter().filter(|(_, it)| it.space == AddressSpace::Uniform) {
        let size = module.types[uniform.ty].inner.size(module.to_ctx());
        assert_eq!(size % 16, 0, "WebGL 2 refuses the size of {:?}", uniform.name);
    }
    let constants = (0..).zip(constants).map(|(id, &value)| (format!("{id}"), value.into())).collect();
    let (module, info) = process_overrides(&module, &info, None, &constants)?;
    to(&module, &info)
}

#[test]
fn each_variant_and_a_material_translate_to_each_language() {
    let languages: [(Translation, &str); 3] =
        [(to_hlsl, "SV_Target0"), (to_msl, "[[color(0)]]"), (to_glsl_es, "#version 300 es")];
    for (to, mark) in languages {
        assert!(translate(include_str!("../../shaders/halve.wgsl"), &[], to).unwrap().contains(mark));
        for (is_linear, hdr) in [(0, 0), (1, 0), (1, 1), (0, 2)] {
            assert!(translate(shader::SURFACE, &[1 - is_linear, is_linear, hdr], to).unwrap().contains(mark));
            for shading in 0..6 {
                assert!(
                    translate(&shader::with_material(shader::NO_MATERIAL), &[is_linear, shading, hdr], to)
                        .unwrap()
                        .contains(mark)
                );
            }
            assert!(
                translate(&shader::with_material(DISSOLVE), &[is_linear, 4, hdr], to)
                    .unwrap()
                    .contains("43758.5")
            );
            assert!(
                translate(&shader::filter_with_material(DISSOLVE), &[is_linear], to)
                    .unwrap()
                    .contains("43758.5")
            );
        }
    }
}

#[test]
fn a_material_that_a_language_cannot_express_is_found() {
    let counts_mipmaps = "fn material(in: MaterialInput) -> vec4f { return vec4f(f32(textureNumLevels(proscenium_mask_atlas))); }";
    let counts_mipmaps = &shader::with_material(counts_mipmaps);
    assert!(translate(counts_mipmaps, &[0, 4, 0], to_hlsl).is_ok());
    assert!(translate(counts_mipmaps, &[0, 4, 0], to_glsl_es).is_err());
}
