using Lodbench;
using UnityEngine;

/// <summary>Put it on an object. Each of its children walks to the opposite side of it, and avoids the others.</summary>
public sealed class Square : MonoBehaviour {
  Crowd crowd;
  Agent[] agents;
  Float3[] positions;

  void OnEnable() {
    var options = CrowdOptions.Default;
    options.KeepsZ = true;
    crowd = new Crowd(options);
    var person = AgentSettings.Default;
    person.Radius = 0.4f;
    person.HorizonS = 2;

    agents = new Agent[transform.childCount];
    positions = new Float3[agents.Length];
    var goals = new Float3[agents.Length];
    for (int i = 0; i < agents.Length; ++i) {
      positions[i] = transform.GetChild(i).localPosition;
      goals[i] = new Float3(-positions[i].X, -positions[i].Y, positions[i].Z);
    }
    crowd.Add(positions, person, agents);
    crowd.SetGoals(agents, goals, 0.5f);
  }

  void FixedUpdate() {
    crowd.Step(Time.fixedDeltaTime);
    crowd.Read(agents, positions);
    for (int i = 0; i < agents.Length; ++i) transform.GetChild(i).localPosition = positions[i];
  }

  void OnDisable() => crowd.Dispose();
}
