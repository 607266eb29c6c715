# Every Halide schedule that the benchmark races. planes.h explains the filters' arguments. The first
# of a style suits the smallest frames.
halide_variant(classic CPU "inlined")
halide_variant(classic CPU "skipping idle effects" skip=true)
halide_variant(classic CPU "prefetching and encoding in batches" batch=true)
halide_variant(classic CPU "prefetching and skipping idle effects" skip=true batch=true)
halide_variant(classic CPU "prefetching every line and skipping idle effects" skip=true
               every_line=true)
halide_variant(classic GPU "inlined")

math(EXPR strips "2 * ${cores}")
set(columns columns_first=true batch=8)
set(narrow width=240 height=135 columns_first=true batch=15) # its windows fit a first-level cache

set(rows strips=${strips} keep=gray:3,gradient:3 align=true)
halide_variant(harris CPU "strips" ${rows})
halide_variant(harris CPU "prefetching strips" ${rows} prefetch=3)
halide_variant(harris CPU "prefetching tiles" width=384 height=135 columns_first=true batch=12
               vectors=2 keep=gray:3,gradient:3,half:batch prefetch=4)
halide_variant(harris GPU "shared gradients" width=60 height=28 batch=4 keep=gray:tile,gradient:tile)
halide_variant(harris GPU "gradients in registers" width=60 height=32 batch=8
               keep=gray:tile,gradient:batch)

halide_variant(unsharp CPU "strips" strips=${strips} keep=color:3,half:5)
halide_variant(unsharp CPU "prefetching strips" strips=${strips} ${columns} keep=color:5,half:batch
               prefetch=3)
halide_variant(unsharp CPU "prefetching tiles" ${narrow} keep=color:8,half:batch prefetch=4)
halide_variant(unsharp GPU "shared colour" width=60 height=28 batch=4 keep=color:tile,half:batch)
halide_variant(unsharp GPU "rows in registers" width=32 height=32 batch=8 keep=half:batch)

set(rows keep=lightness:2,half:11 vectors=2 align=true)
halide_variant(dog CPU "strips" strips=${strips} ${rows})
halide_variant(dog CPU "prefetching strips" strips=${strips} ${columns} keep=lightness:11,half:batch
               prefetch=6)
halide_variant(dog CPU "prefetching tiles" ${narrow} keep=lightness:16,half:batch prefetch=7)
halide_variant(dog CPU "prefetching tiles with rows first" width=320 height=135 ${rows} prefetch=7)
halide_variant(dog GPU "shared rows" width=54 height=36 batch=6 keep=lightness:tile,half:tile)
halide_variant(dog GPU "rows in registers" width=54 height=48 batch=12 keep=lightness:tile,half:batch)

set(keep keep=roots:18,tensor:2,half:11,flow:batch,picture:batch)
halide_variant(kuwahara CPU "strips" strips=${strips} ${keep})
halide_variant(kuwahara CPU "tiles" width=384 height=135 batch=4 ${keep})
halide_variant(kuwahara GPU "a kernel for each plane" width=32 height=8
               keep=roots:frame,tensor:frame,half:frame,flow:frame,picture:batch)

set(multiprocessors 128) # of a large GPU
foreach(style IN ITEMS classic harris unsharp dog kuwahara)
  halide_autoscheduled(${style} CPU Adams2019 ${cores})
  if(NOT style STREQUAL kuwahara) # where it takes 70 times as long as a hand schedule
    halide_autoscheduled(${style} CPU Mullapudi2016 ${cores})
  endif()
  halide_autoscheduled(${style} GPU Mullapudi2016 ${multiprocessors}
                       autoscheduler.experimental_gpu_schedule=1)
endforeach()
