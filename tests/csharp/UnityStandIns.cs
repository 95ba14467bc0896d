// As much of Unity as the package and its sample name, so that they are compiled and run without it.
namespace UnityEngine {
  public struct Vector3 {
    public float x, y, z;

    public Vector3(float x, float y, float z) {
      this.x = x;
      this.y = y;
      this.z = z;
    }
  }

  public sealed class Transform {
    public Transform[] children = {};
    public Vector3 localPosition;

    public int childCount => children.Length;
    public Transform GetChild(int index) => children[index];
  }

  public class MonoBehaviour {
    public readonly Transform transform = new Transform();
  }

  public static class Time {
    public static float fixedDeltaTime => 0.02f;
  }
}
