# Clang 19 with LLVM's standard library, as on macOS and most consoles. LODBENCH_LLVM, in the environment, is the folder
# into which libc++ and libomp were unpacked.
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(llvm $ENV{LODBENCH_LLVM}/usr/lib/llvm-19)
set(CMAKE_CXX_FLAGS_INIT "-nostdinc++ -isystem ${llvm}/include/c++/v1 -idirafter ${llvm}/lib/clang/19/include")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-stdlib=libc++ -L${llvm}/lib -Wl,--disable-new-dtags,-rpath,${llvm}/lib")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "${CMAKE_EXE_LINKER_FLAGS_INIT}")
set(CMAKE_LIBRARY_PATH ${llvm}/lib)
