// The types that stages are written in. A colour has red in x.

#define VECTORS(one, vec, make)                                                                    \
    typedef struct {                                                                               \
        one x, y;                                                                                  \
    } vec##2;                                                                                      \
    typedef struct {                                                                               \
        one x, y, z;                                                                               \
    } vec##3;                                                                                      \
    typedef struct {                                                                               \
        one x, y, z, w;                                                                            \
    } vec##4;                                                                                      \
    INLINE vec##2 make##2(one x, one y) {                                                          \
        return (vec##2){x, y};                                                                     \
    }                                                                                              \
    INLINE vec##3 make##3(one x, one y, one z) {                                                   \
        return (vec##3){x, y, z};                                                                  \
    }                                                                                              \
    INLINE vec##4 make##4(one x, one y, one z, one w) {                                            \
        return (vec##4){x, y, z, w};                                                               \
    }
VECTORS(lane, vec, make)
VECTORS(ilane, ivec, imake)

INLINE vec4 to_vec4(ivec4 v) {
    return make4(to_lane(v.x), to_lane(v.y), to_lane(v.z), to_lane(v.w));
}

INLINE mask everywhere(bool condition) {
    return (ilane)condition != 0;
}

INLINE lane pick(mask m, lane yes, lane no) {
    return m ? yes : no;
}
