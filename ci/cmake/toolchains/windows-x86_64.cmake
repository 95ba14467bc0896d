# A program for 64-bit Windows that needs no DLL but the system's, built with MinGW.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
# The libraries need -fno-ipa-ra too; targets.cmake says why.
set(CMAKE_CXX_FLAGS_INIT "-DXML_STATIC -fno-ipa-ra")
include(${CMAKE_CURRENT_LIST_DIR}/search-no-host.cmake)
