// Written by bindings/unity/declare.py from lodbench/lod.h, which explains each field and function.
using System;
using System.Runtime.InteropServices;

namespace Lodbench {
  [Serializable]
  public struct Obstacle {
    public uint PointCount;
    public ObstacleFlags Flags;
    public float LowZ;
    public float HighZ;
  }

  [Serializable]
  public struct MeshSettings {
    public float AgentRadiusM;
    public float AgentHeightM;
    public float MaxClimbM;
    public float MaxSlopeDegrees;
    public float CellSizeM;
    public float CellHeightM;

    public static MeshSettings Default {
      get {
        var value = new MeshSettings();
        Library.Check(Native.lod_mesh_settings_default(ref value));
        return value;
      }
    }
  }

  [Serializable]
  public struct Doorway {
    public Float3 From;
    public Float3 To;
  }

  [Serializable]
  public struct CrowdOptions {
    public Avoidance Avoidance;
    public Flag UsesSimd;
    public Flag KeepsZ;
    public float FloorGap;
    public float ObstacleMargin;
    public uint SearchesPerStep;

    public static CrowdOptions Default {
      get {
        var value = new CrowdOptions();
        Library.Check(Native.lod_crowd_options_default(ref value));
        return value;
      }
    }
  }

  [Serializable]
  public struct AgentSettings {
    public float Radius;
    public float MaxSpeed;
    public float PreferredSpeed;
    public float HorizonS;
    public float ObstacleHorizonS;
    public float NeighborDistance;
    public uint MaxNeighbors;
    public float Priority;
    public Flag IsScripted;
    public uint Layers;
    public uint Avoids;
    public float MaxAcceleration;
    public float HeadwayS;

    public static AgentSettings Default {
      get {
        var value = new AgentSettings();
        Library.Check(Native.lod_agent_settings_default(ref value));
        return value;
      }
    }
  }

  [Serializable]
  public struct StepWork {
    public ulong Decisions;
    public ulong Neighbors;
    public ulong Infeasible;
  }

  [Serializable]
  public struct DebugLine {
    public LineKind Kind;
    public Float3 From;
    public Float3 To;
  }

  [Serializable]
  public struct Viewer {
    public Float3 Position;
    public Float3 Velocity;
    public Float3 Facing;
    public float AngleDegrees;
    public float Range;
  }

  [Serializable]
  public struct RatePolicy {
    public float OccludedLevel;
    public float OutsideFrustumLevel;
    public float HalvingDistance;
    public float ApproachingFactor;
    public float RecedingFactor;
    public float MinRate;
    public float Margin;
    public float Hysteresis;

    public static RatePolicy Default {
      get {
        var value = new RatePolicy();
        Library.Check(Native.lod_rate_policy_default(ref value));
        return value;
      }
    }
  }

  [Serializable]
  public struct Ring {
    public float Radius;
    public float Rate;
  }

  [Serializable]
  public struct Update {
    public uint Entity;
    public uint FramesToNext;
    public double ElapsedS;
  }

  [Serializable]
  public struct Ball {
    public Float3 Center;
    public float Radius;
  }

  [Serializable]
  public struct Audacity {
    public float State;
    public float Discontinuity;
    public float LongTerm;
  }

  [Serializable]
  public struct TraderOptions {
    public AllocatorKind Allocator;
    public uint Viewers;
    public float MinDwellS;
    public float SaturationDistance;
    public float EntityRadius;
    public float Anticipation;
    public float ForesightInView;
    public float ForesightHidden;
    public float ForesightBeside;
    public float ForesightBehind;

    public static TraderOptions Default {
      get {
        var value = new TraderOptions();
        Library.Check(Native.lod_trader_options_default(ref value));
        return value;
      }
    }
  }

  [Serializable]
  public struct Sighting {
    public uint Entity;
    public uint Viewer;
    public float Observability;
    public float Centrality;
    public float Interest;
    public float Anticipation;
    public float Prospect;
    public float Liveliness;
  }

  [Serializable]
  public struct Trade {
    public Feasibility Feasibility;
    public Flag BrokeDwell;
    public double Risk;
    public double LowerBound;
  }

  internal static class Native {
    public const uint Major = 1;
    public const uint Minor = 0;

    [DllImport("lod")] public static extern uint lod_version();
    [DllImport("lod")] public static extern IntPtr lod_last_error();
    [DllImport("lod")] public static extern Status lod_destroy(ulong @object);
    [DllImport("lod")] public static extern Status lod_obstacles_create(ref Obstacle @obstacles, uint @obstacle_count, ref Float2 @points, uint @point_count, ref ulong @created);
    [DllImport("lod")] public static extern Status lod_obstacles_find_route(ulong @obstacles, ref Float2 @start, ref Float2 @goal, float @radius, ref Float2 @items, uint @capacity, ref uint @count);
    [DllImport("lod")] public static extern Status lod_mesh_settings_default(ref MeshSettings @settings);
    [DllImport("lod")] public static extern Status lod_mesh_create(ref Float3 @vertices, uint @vertex_count, ref uint @corners, uint @triangle_count, ref MeshSettings @settings, ref Doorway @doors, uint @door_count, ref ulong @created);
    [DllImport("lod")] public static extern Status lod_mesh_create_from_obj(ref byte @text, uint @text_bytes, ref MeshSettings @settings, ref Doorway @doors, uint @door_count, ref ulong @created);
    [DllImport("lod")] public static extern Status lod_mesh_nearest(ulong @mesh, ref Float3 @point, float @sideways_m, float @vertical_m, ref Float3 @place);
    [DllImport("lod")] public static extern Status lod_mesh_find_path(ulong @mesh, ref Float3 @start, ref Float3 @goal, ref uint @closed_doors, uint @closed_count, ref Float3 @items, uint @capacity, ref uint @count);
    [DllImport("lod")] public static extern Status lod_crowd_options_default(ref CrowdOptions @options);
    [DllImport("lod")] public static extern Status lod_agent_settings_default(ref AgentSettings @settings);
    [DllImport("lod")] public static extern Status lod_crowd_create(ref CrowdOptions @options, ulong @ground, ref ulong @created);
    [DllImport("lod")] public static extern Status lod_crowd_set_parallel_for(ulong @crowd, IntPtr @parallel_for, IntPtr @user);
    [DllImport("lod")] public static extern Status lod_crowd_set_obstacles(ulong @crowd, ulong @obstacles);
    [DllImport("lod")] public static extern Status lod_crowd_set_door_open(ulong @crowd, uint @door, Flag @is_open);
    [DllImport("lod")] public static extern Status lod_crowd_add(ulong @crowd, ref Float3 @positions, ref Float3 @velocities, uint @count, ref AgentSettings @settings, ref Agent @added);
    [DllImport("lod")] public static extern Status lod_crowd_remove(ulong @crowd, ref Agent @agents, uint @count);
    [DllImport("lod")] public static extern Status lod_crowd_place(ulong @crowd, ref Agent @agents, ref Float3 @positions, ref Float3 @velocities, uint @count);
    [DllImport("lod")] public static extern Status lod_crowd_set_heights(ulong @crowd, ref Agent @agents, ref float @heights, uint @count);
    [DllImport("lod")] public static extern Status lod_crowd_set_settings(ulong @crowd, ref Agent @agents, uint @count, ref AgentSettings @settings);
    [DllImport("lod")] public static extern Status lod_crowd_set_goals(ulong @crowd, ref Agent @agents, ref Float3 @goals, uint @count, float @arrival_distance);
    [DllImport("lod")] public static extern Status lod_crowd_head_for(ulong @crowd, ref Agent @agents, ref Float3 @waypoints, uint @count);
    [DllImport("lod")] public static extern Status lod_crowd_set_preferred_velocities(ulong @crowd, ref Agent @agents, ref Float3 @velocities, uint @count);
    [DllImport("lod")] public static extern Status lod_crowd_step(ulong @crowd, float @step_s, ref StepWork @work);
    [DllImport("lod")] public static extern Status lod_crowd_wake(ulong @crowd, ref Agent @agents, ref float @holds_s, uint @count);
    [DllImport("lod")] public static extern Status lod_crowd_step_woken(ulong @crowd, float @step_s, ref StepWork @work);
    [DllImport("lod")] public static extern Status lod_crowd_size(ulong @crowd, ref uint @size);
    [DllImport("lod")] public static extern Status lod_crowd_read(ulong @crowd, ref Agent @agents, uint @count, ref Float3 @positions, ref Float3 @velocities);
    [DllImport("lod")] public static extern Status lod_crowd_statuses(ulong @crowd, ref Agent @agents, uint @count, ref AgentStatus @statuses);
    [DllImport("lod")] public static extern Status lod_crowd_arrivals(ulong @crowd, ref Agent @items, uint @capacity, ref uint @count);
    [DllImport("lod")] public static extern Status lod_crowd_agents_near(ulong @crowd, ref Float3 @center, float @distance, ref Agent @items, uint @capacity, ref uint @count);
    [DllImport("lod")] public static extern Status lod_crowd_debug_lines(ulong @crowd, Agent @agent, float @step_s, ref DebugLine @items, uint @capacity, ref uint @count);
    [DllImport("lod")] public static extern Status lod_crowd_save(ulong @crowd, ref byte @items, uint @capacity, ref uint @count);
    [DllImport("lod")] public static extern Status lod_crowd_restore(ulong @crowd, ref byte @bytes, uint @count);
    [DllImport("lod")] public static extern Status lod_rate_policy_default(ref RatePolicy @policy);
    [DllImport("lod")] public static extern Status lod_schedule_create(ref RatePolicy @policy, ref Ring @rings, uint @ring_count, ulong @occluders, ref ulong @created);
    [DllImport("lod")] public static extern Status lod_schedule_add(ulong @schedule, ref uint @entities, uint @count);
    [DllImport("lod")] public static extern Status lod_schedule_remove(ulong @schedule, ref uint @entities, uint @count);
    [DllImport("lod")] public static extern Status lod_schedule_frame(ulong @schedule, double @frame_s, ref Viewer @viewers, uint @viewer_count, ref Float3 @positions, ref Float3 @velocities, uint @count, float @radius);
    [DllImport("lod")] public static extern Status lod_schedule_updates(ulong @schedule, ref Update @items, uint @capacity, ref uint @count);
    [DllImport("lod")] public static extern Status lod_solid_angle_of_pixels(double @pixels, double @focal_length_px, ref double @solid_angle_sr);
    [DllImport("lod")] public static extern Status lod_index_create(ref ulong @created);
    [DllImport("lod")] public static extern Status lod_interest_create(float @hysteresis, ref ulong @created);
    [DllImport("lod")] public static extern Status lod_objects_set(ulong @holder, ref uint @objects, ref Ball @balls, uint @count);
    [DllImport("lod")] public static extern Status lod_objects_remove(ulong @holder, ref uint @objects, uint @count);
    [DllImport("lod")] public static extern Status lod_index_find(ulong @index, ref Float3 @eye, double @min_solid_angle_sr, ref uint @items, uint @capacity, ref uint @count);
    [DllImport("lod")] public static extern Status lod_interest_set_query(ulong @interest, uint @querier, ref Float3 @eye, double @min_solid_angle_sr);
    [DllImport("lod")] public static extern Status lod_interest_remove_query(ulong @interest, uint @querier);
    [DllImport("lod")] public static extern Status lod_interest_update(ulong @interest);
    [DllImport("lod")] public static extern Status lod_interest_list(ulong @interest, uint @querier, uint @which, ref uint @items, uint @capacity, ref uint @count);
    [DllImport("lod")] public static extern Status lod_plan_create(uint @resources, ref ulong @created);
    [DllImport("lod")] public static extern Status lod_plan_add_level(ulong @plan, uint @feature, ref Audacity @audacity, ref long @costs, uint @cost_count);
    [DllImport("lod")] public static extern Status lod_plan_add_requirement(ulong @plan, uint @feature, uint @level, uint @needs_feature, ref uint @needs_levels, uint @count);
    [DllImport("lod")] public static extern Status lod_plan_add_transition(ulong @plan, uint @feature, uint @from_level, uint @to_level, Flag @is_forbidden, ref Audacity @audacity, ref long @costs, uint @cost_count);
    [DllImport("lod")] public static extern Status lod_plan_add_surcharge(ulong @plan, uint @feature, uint @level, uint @other_feature, uint @other_level, ref Audacity @audacity, ref long @costs, uint @cost_count);
    [DllImport("lod")] public static extern Status lod_plan_add_cap(ulong @plan, uint @feature, uint @level, uint @most);
    [DllImport("lod")] public static extern Status lod_trader_options_default(ref TraderOptions @options);
    [DllImport("lod")] public static extern Status lod_trader_create(ulong @plan, ref TraderOptions @options, ulong @occluders, ref ulong @created);
    [DllImport("lod")] public static extern Status lod_trader_set(ulong @trader, ref uint @entities, uint @count, ref uint @levels, uint @level_count);
    [DllImport("lod")] public static extern Status lod_trader_remove(ulong @trader, ref uint @entities, uint @count);
    [DllImport("lod")] public static extern Status lod_trader_pin(ulong @trader, ref uint @entities, uint @count, Flag @is_pinned);
    [DllImport("lod")] public static extern Status lod_trader_look(ulong @trader, ref Viewer @viewers, uint @viewer_count, ref Float3 @positions, uint @position_count, ref Sighting @items, uint @capacity, ref uint @count);
    [DllImport("lod")] public static extern Status lod_trader_trade(ulong @trader, ref Sighting @sightings, uint @sighting_count, float @elapsed_s, ref long @budgets, ref long @usage, uint @resources, ref Trade @trade);
    [DllImport("lod")] public static extern Status lod_trader_changed(ulong @trader, ref uint @items, uint @capacity, ref uint @count);
    [DllImport("lod")] public static extern Status lod_trader_levels(ulong @trader, uint @feature, ref uint @entities, uint @count, ref uint @levels);
    [DllImport("lod")] public static extern Status lod_time_budget_create(double @budget_ms, double @ms_per_unit, double @tolerance, ref ulong @created);
    [DllImport("lod")] public static extern Status lod_time_budget_set(ulong @budget, double @budget_ms);
    [DllImport("lod")] public static extern Status lod_time_budget_units(ulong @budget, ref long @units);
    [DllImport("lod")] public static extern Status lod_time_budget_report(ulong @budget, long @units, double @work_ms, double @overhead_ms);
  }
}
