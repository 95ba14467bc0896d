// What a frame costs from C#, beside C++. See native_frames.cpp. tests/ports/csharp --bench builds and runs it.
using System;
using System.Runtime.InteropServices;
using Lodbench;

static class FromCSharp {
  delegate IntPtr Frame();

  [DllImport("lodbench-native-frames")] static extern void race_scene(ref Float3 starts, ref Float3 goals);
  [DllImport("lodbench-native-frames")] static extern int race_frames(string language, Frame frame);

  static int Main() {
    Float3[] positions = new Float3[10000], goals = new Float3[10000];
    var agents = new Agent[10000];
    race_scene(ref positions[0], ref goals[0]);
    var settings = AgentSettings.Default;
    settings.Radius = 0.3f;
    settings.HorizonS = settings.ObstacleHorizonS = 2;
    var crowd = new Crowd(CrowdOptions.Default);
    crowd.Add(positions, settings, agents);
    crowd.SetGoals(agents, goals, 0.5f);
    GCHandle pinned = GCHandle.Alloc(positions, GCHandleType.Pinned);
    return race_frames(Type.GetType("Mono.Runtime") == null ? "C# on .NET" : "C# on Mono", () => {
      crowd.Step(1f / 30);
      crowd.Read(agents, positions);
      return pinned.AddrOfPinnedObject();
    });
  }
}
