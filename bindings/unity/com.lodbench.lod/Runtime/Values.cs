// The values that lod.h has as plain numbers, or that C# gives more than fields.
using System;

namespace Lodbench {
  /// <summary>A point on the ground, in metres.</summary>
  [Serializable]
  public struct Float2 {
    public float X, Y;

    public Float2(float x, float y) {
      X = x;
      Y = y;
    }
  }

  /// <summary>A point or a direction, in metres, with Z up. Converting from or to Unity's Vector3 swaps Y and Z.</summary>
  [Serializable]
  public struct Float3 {
    public float X, Y, Z;

    public Float3(float x, float y, float z = 0) {
      X = x;
      Y = y;
      Z = z;
    }

#if UNITY_2021_2_OR_NEWER
    public static implicit operator Float3(UnityEngine.Vector3 point) => new Float3(point.x, point.z, point.y);
    public static implicit operator UnityEngine.Vector3(Float3 point) => new UnityEngine.Vector3(point.X, point.Z, point.Y);
#endif
  }

  /// <summary>A bool of four bytes, so that a struct with one crosses to C as it is.</summary>
  [Serializable]
  public struct Flag {
    public uint Bits;

    public static implicit operator Flag(bool value) => new Flag { Bits = value ? 1u : 0u };
    public static implicit operator bool(Flag flag) => flag.Bits != 0;
  }

  /// <summary>Names an agent until it is removed, and never another.</summary>
  public struct Agent : IEquatable<Agent> {
    public ulong Id;

    /// <summary>Small, and unique among the agents that are present, so it can index your arrays.</summary>
    public int Index => (int)(Id & 0xffffffff);

    public bool Equals(Agent other) => Id == other.Id;
    public override bool Equals(object other) => other is Agent && Equals((Agent)other);
    public override int GetHashCode() => Id.GetHashCode();
  }

  public enum Status { Ok, BadHandle, BadArgument, UnknownId, TooSmall, BadData, OffMesh, NoWay, Unsupported, Busy, OutOfMemory }
  public enum Avoidance : uint { Orca, Orca3D, Hrvo, Rvo, Vo }
  public enum AgentStatus : uint { Idle, Walking, BehindClosedDoor, Arrived, GoalOffMesh, GoalUnreachable }
  public enum LineKind : uint { Body, Velocity, PreferredVelocity, Aim, Neighbor, Obstacle, Constraint }
  public enum AllocatorKind : uint { Prices, Improved, Basic }
  public enum Feasibility : uint { Feasible, ProvenInfeasible, NoneFound }
  [Flags] public enum ObstacleFlags : uint { None = 0, Enclosure = 1, OneSided = 2, Heights = 4 }
}
