"""Prints the C# declarations of lod.h.

Usage, from the checkout: PYTHONPATH=bindings/python python3 bindings/unity/declare.py > FILE
where FILE is bindings/unity/com.lodbench.lod/Runtime/Native.cs.
"""

from pathlib import Path

from lodbench.header import Header, Variable

TYPES = {"char": "byte", "uint8_t": "byte", "uint32_t": "uint", "int64_t": "long", "uint64_t": "ulong",
         "float": "float", "double": "double", "lod_bool": "Flag", "lod_handle": "ulong", "lod_vec2": "Float2",
         "lod_vec3": "Float3", "lod_parallel_for": "IntPtr"}
#: Numbers that are enums in C#, by the name of the field or parameter.
ENUMS = {"avoidance": "Avoidance", "allocator": "AllocatorKind", "feasibility": "Feasibility", "kind": "LineKind",
         "flags": "ObstacleFlags", "statuses": "AgentStatus"}


def pascal(name: str) -> str:
    return name.removeprefix("lod_").title().replace("_", "")


def type_of(variable: Variable) -> str:
    if variable.type == "void":
        return "IntPtr"
    name = ENUMS.get(variable.name, TYPES.get(variable.type, pascal(variable.type)))
    return f"ref {name}" if variable.is_pointer else name


def main() -> None:
    header = Header(Path(__file__).resolve().parents[1] / "c/include/lodbench/lod.h")
    print("// Written by bindings/unity/declare.py from lodbench/lod.h, which explains each field and function.")
    print("using System;\nusing System.Runtime.InteropServices;\n\nnamespace Lodbench {")
    for name, fields in header.structs.items():
        if name in TYPES:
            continue
        print(f"  [Serializable]\n  public struct {pascal(name)} {{")
        for field in fields:
            print(f"    public {type_of(field)} {pascal(field.name)};")
        if f"{name}_default" in header.functions:
            print(f"\n    public static {pascal(name)} Default {{\n      get {{")
            print(f"        var value = new {pascal(name)}();")
            print(f"        Library.Check(Native.{name}_default(ref value));\n        return value;\n      }}\n    }}")
        print("  }\n")
    print("  internal static class Native {")
    print(f"    public const uint Major = {header.constants['LOD_VERSION_MAJOR']};")
    print(f"    public const uint Minor = {header.constants['LOD_VERSION_MINOR']};\n")
    print('    [DllImport("lod")] public static extern uint lod_version();')
    print('    [DllImport("lod")] public static extern IntPtr lod_last_error();')
    for name, parameters in header.functions.items():
        listed = ", ".join(f"{type_of(one)} @{one.name}" for one in parameters)
        print(f'    [DllImport("lod")] public static extern Status {name}({listed});')
    print("  }\n}")


if __name__ == "__main__":
    main()
