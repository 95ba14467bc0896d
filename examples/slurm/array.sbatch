#!/usr/bin/env bash
#SBATCH --array=0-7
#SBATCH --cpus-per-task=16
#SBATCH --exclusive
#SBATCH --requeue
# Usage: sbatch array.sbatch CONFIG. A task that is preempted goes on from where it stopped.
exec lodbench run "$1" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --threads "$SLURM_CPUS_PER_TASK" \
  --out "shards-$SLURM_ARRAY_JOB_ID/$SLURM_ARRAY_TASK_ID" --resume
