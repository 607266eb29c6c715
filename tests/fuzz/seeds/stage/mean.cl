//!MEAN
//!OUTPUT level half3
vec3 stage(PIXEL) {}
