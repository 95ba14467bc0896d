// What every class does round a call of liblod. Spans cross as pinned references, so nothing is copied or allocated.
using System;
using System.Runtime.InteropServices;

namespace Lodbench {
  /// <summary>The library refused a call. The message names the argument and the cause.</summary>
  public sealed class LodException : Exception {
    public Status Status { get; }

    internal LodException(Status status, string message) : base(message) {
      Status = status;
    }
  }

  /// <summary>An object in the library. Dispose of it, or the garbage collector will. Any order is safe.</summary>
  public abstract class Owner : IDisposable {
    internal ulong Handle;

    internal Owner() {
      uint version = Native.lod_version();
      if (version >> 16 != Native.Major || version < (Native.Major << 16 | Native.Minor))
        throw new LodException(Status.Unsupported, $"liblod {version >> 16}.{version & 0xffff} does not fit this package");
    }

    ~Owner() {
      if (Handle != 0) Native.lod_destroy(Handle);
    }

    /// <summary>The handle stays, so that a later call is refused as one on a destroyed object.</summary>
    public void Dispose() {
      Native.lod_destroy(Handle);
      GC.SuppressFinalize(this);
    }

    /// <summary>It also keeps this object, and another whose handle was passed, alive until the call is over.</summary>
    internal void Check(Status status, Owner other = null) {
      Library.Check(status);
      GC.KeepAlive(other);
      GC.KeepAlive(this);
    }

    /// <summary>For a call that a game expects to fail now and then. It returns false, and makes no garbage.</summary>
    internal bool Found(Status status) {
      bool isMissing = status == Status.OffMesh || status == Status.NoWay;
      Check(isMissing ? Status.Ok : status);
      return !isMissing;
    }
  }

  /// <summary>The room for a list that the library returns. It only grows.</summary>
  internal sealed class Room<T> {
    T[] items = new T[64];
    public uint Count;

    public ref T First => ref items[0];
    public uint Capacity => (uint)items.Length;
    public ReadOnlySpan<T> Items => new ReadOnlySpan<T>(items, 0, (int)Count);

    /// <summary>Whether the call must be made again, now that there is room.</summary>
    public bool Grew(Status status) {
      if (status != Status.TooSmall) return false;
      items = new T[checked((int)(Count + Count / 2))];
      return true;
    }

    public ReadOnlySpan<T> Checked(Owner owner, Status status) {
      owner.Check(status);
      return Items;
    }
  }

  internal static class Library {
    public static void Check(Status status) {
      if (status != Status.Ok) throw new LodException(status, Marshal.PtrToStringAnsi(Native.lod_last_error()));
    }

    public static ulong HandleOf(Owner owner) => owner == null ? 0 : owner.Handle;
    public static uint Count<T>(ReadOnlySpan<T> items) => (uint)items.Length;

    /// <summary>Null for an empty span.</summary>
    public static ref T First<T>(ReadOnlySpan<T> items) {
      if (items.IsEmpty) items = default(ReadOnlySpan<T>);
      return ref MemoryMarshal.GetReference(items);
    }

    /// <summary>For a span that must match another, which the library cannot check.</summary>
    public static ref T Matching<T>(ReadOnlySpan<T> items, int length, string name, bool isOptional = false) {
      if (items.Length != length && !(isOptional && items.IsEmpty))
        throw new ArgumentException($"It has {items.Length} items, and needs {length}.", name);
      return ref First(items);
    }
  }
}
