apiVersion: v2
name: widgets
description: An operator that no catalogue knows. Each MARKER is a value that Teardown must never show.
version: 1.0.0
