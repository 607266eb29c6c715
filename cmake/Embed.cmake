# Run as a script: writes OUTPUT, a C file that holds FILES (paths from ROOT) as `embedded_files`.
set(arrays "")
set(entries "")
set(number 0)
foreach(path IN LISTS FILES)
  file(READ ${ROOT}/${path} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char file${number}[] = {${bytes}0};\n")
  get_filename_component(stem ${path} NAME_WE)
  string(APPEND entries
         "    {\"${path}\", \"${stem}\", (const char *)file${number}, sizeof file${number} - 1},\n")
  math(EXPR number "${number} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"style/embedded.h\"\n${arrays}"
     "const EmbeddedFile embedded_files[] = {\n${entries}    {NULL, NULL, NULL, 0},\n};\n")
