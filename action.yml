name: Set up sugi
description: Puts sugi, a replacement for Graphviz's dot, on PATH
author: The sugi authors
branding:
  icon: share-2
  color: green

inputs:
  version:
    description: The release to install, such as 0.2.0. By default it is that of the action
    default: ""
  dot:
    description: With true, dot, tred, acyclic, unflatten and nop are on PATH too. With all, also neato and gvpr
    default: "false"
  from:
    description: The URL or folder that holds the release's files. By default it is the action's own repository
    default: ""

outputs:
  version:
    description: The version that was installed
    value: ${{ steps.install.outputs.version }}
  dot-path:
    description: The folder in which sugi goes by the name of dot, for Doxygen's DOT_PATH
    value: ${{ steps.install.outputs.dot-path }}

runs:
  using: composite
  steps:
    - id: install
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action/install.sh"
      env:
        INPUT_VERSION: ${{ inputs.version }}
        INPUT_DOT: ${{ inputs.dot }}
        INPUT_FROM: ${{ inputs.from }}
        ACTION_REPOSITORY: ${{ github.action_repository || github.repository }}
