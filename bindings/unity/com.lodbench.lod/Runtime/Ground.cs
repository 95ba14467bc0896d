using System;
using static Lodbench.Library;

namespace Lodbench {
  /// <summary>Flat polygons and walls. Each obstacle takes the next <c>PointCount</c> points.</summary>
  public sealed class Obstacles : Owner {
    readonly Room<Float2> route = new Room<Float2>();

    public Obstacles(ReadOnlySpan<Obstacle> obstacles, ReadOnlySpan<Float2> points) {
      Check(Native.lod_obstacles_create(ref First(obstacles), Count(obstacles), ref First(points), Count(points), ref Handle));
    }

    /// <summary>The start, each turn and the goal, until the next call. Empty if there is no way for such a disc.</summary>
    public ReadOnlySpan<Float2> FindRoute(Float2 start, Float2 goal, float radius) {
      Status status;
      do status = Native.lod_obstacles_find_route(Handle, ref start, ref goal, radius, ref route.First, route.Capacity, ref route.Count);
      while (route.Grew(status));
      return Found(status) ? route.Items : default(ReadOnlySpan<Float2>);
    }
  }

  /// <summary>A navigation mesh. Several crowds can share it. A door's number is its place among the doorways.</summary>
  public sealed class Navigation : Owner {
    readonly Room<Float3> path = new Room<Float3>();

    /// <summary>
    /// Each three corners are a triangle, and those of a floor run anticlockwise, seen from above. Unity's run clockwise,
    /// so reverse its array.
    /// </summary>
    public Navigation(ReadOnlySpan<Float3> vertices, ReadOnlySpan<uint> corners, MeshSettings settings,
                      ReadOnlySpan<Doorway> doors = default(ReadOnlySpan<Doorway>)) {
      Check(Native.lod_mesh_create(ref First(vertices), Count(vertices), ref Matching(corners, corners.Length / 3 * 3, nameof(corners)),
                                   Count(corners) / 3, ref settings, ref First(doors), Count(doors), ref Handle));
    }

    /// <summary>From the bytes of an OBJ file with y up. Its point (x, y, z) becomes (x, -z, y).</summary>
    public Navigation(ReadOnlySpan<byte> obj, MeshSettings settings, ReadOnlySpan<Doorway> doors = default(ReadOnlySpan<Doorway>)) {
      Check(Native.lod_mesh_create_from_obj(ref First(obj), Count(obj), ref settings, ref First(doors), Count(doors), ref Handle));
    }

    public bool TryNearest(Float3 point, float sidewaysM, float verticalM, out Float3 place) {
      place = new Float3();
      return Found(Native.lod_mesh_nearest(Handle, ref point, sidewaysM, verticalM, ref place));
    }

    /// <summary>The start, each turn and the goal, until the next call. Empty if an end is off the mesh, or no way is open.</summary>
    public ReadOnlySpan<Float3> FindPath(Float3 start, Float3 goal, ReadOnlySpan<uint> closedDoors = default(ReadOnlySpan<uint>)) {
      Status status;
      do status = Native.lod_mesh_find_path(Handle, ref start, ref goal, ref First(closedDoors), Count(closedDoors),
                                            ref path.First, path.Capacity, ref path.Count);
      while (path.Grew(status));
      return Found(status) ? path.Items : default(ReadOnlySpan<Float3>);
    }
  }
}
