// What peers compile in, and the values of `classic` that they take at run time, as our kernels do.
#ifndef CEL_BENCH_PEERS_PARAMS_H
#define CEL_BENCH_PEERS_PARAMS_H

#define PEER_PALETTE_SIZE 4
#define PEER_KUWAHARA_RADIUS 6

// Laid out like the std140 block in classic.glsl. Halide reads it as an array of floats.
typedef struct {
    float band_shadow[3], band_threshold;
    float specular_color[3], specular_threshold;
    float outline_color[3], outline_threshold;
    float tint_strength, crease_limit, crease_strength, rim_intensity;
    float xray_bias, xray_opacity, exposure, outline_bend;
    float palette[PEER_PALETTE_SIZE][4];
} PeerParams;

#endif
