# The logic is in ci/gate, and docs/pipelines.md explains the inputs. They reach the script as variables, never as code.
name: lodbench
description: Fails the job unless the cheap simulation is still as good as the full one.
inputs:
  configs:
    description: Configs or folders of them, one a line.
    required: true
  args:
    description: More flags of `lodbench run`, such as --allow-commands. Quotes group words.
    default: ""
  cache:
    description: Whether trials are kept for later jobs. auto, always or never; auto keeps none if commands are allowed.
    default: auto
  name:
    description: Names the report and the cache. Give each use in one job its own.
    default: lodbench
  program:
    description: A lodbench that is already there, by its path or its name. Then nothing is downloaded.
    default: ""
  release:
    description: The URL or folder of a release's files. By default it is the release of this Action's version.
    default: ""
  sha256:
    description: The checksum that the archive must have. By default it is the one in the release's SHA256SUMS.
    default: ""
outputs:
  verdict:
    description: pass, fail, inconclusive, error, or none if nothing was judged.
    value: ${{ steps.gate.outputs.verdict }}
  report:
    description: The folder of the reports. It is empty if none were written.
    value: ${{ steps.gate.outputs.report }}
  program:
    description: The program, for later steps.
    value: ${{ steps.install.outputs.program }}

runs:
  using: composite
  steps:
    # In a composite action, github.action_repository is only set under `env`.
    - id: install
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/ci/gate" install
      env:
        LODBENCH_ACTION_REPOSITORY: ${{ github.action_repository }}
        LODBENCH_PROGRAM: ${{ inputs.program }}
        LODBENCH_RELEASE: ${{ inputs.release }}
        LODBENCH_SHA256: ${{ inputs.sha256 }}
    # A saved cache never changes, so each run saves a new one, and starts from the latest.
    - id: restore
      if: ${{ inputs.cache != 'never' }}
      uses: actions/cache/restore@v4
      with:
        path: .${{ inputs.name }}-cache
        key: ${{ inputs.name }}.${{ github.job }}.${{ strategy.job-index }}.${{ github.run_id }}.${{ github.run_attempt }}
        restore-keys: ${{ inputs.name }}.${{ github.job }}.${{ strategy.job-index }}.
    - id: gate
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/ci/gate"
      env:
        LODBENCH_ARGS: ${{ inputs.args }}
        LODBENCH_CACHE: ${{ inputs.cache }}
        LODBENCH_CONFIGS: ${{ inputs.configs }}
        LODBENCH_NAME: ${{ inputs.name }}
        LODBENCH_PROGRAM: ${{ steps.install.outputs.program }}
        LODBENCH_SHA256: ""
    - if: ${{ !cancelled() && steps.gate.outputs.report != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.name }}-${{ github.job }}-${{ strategy.job-index }}
        path: ${{ steps.gate.outputs.report }}
    - if: ${{ !cancelled() && steps.gate.outputs.cache != '' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.gate.outputs.cache }}
        key: ${{ steps.restore.outputs.cache-primary-key }}
