# Actions Runner Controller, checked in controllers/actions.github.com and controllers/actions.summerwind.net (June 2026).
version: 1
rules:
  - kinds: [AutoscalingRunnerSet.actions.github.com]
    finalizers:
      - names: [autoscalingrunnerset.actions.github.com/finalizer]
        removedBy: &controller
          name: Actions Runner Controller
          workload: gha-rs-controller
          labels: { app.kubernetes.io/part-of: gha-rs-controller }
        waitsForOthers: true
        ifSilent:
          means: >-
            The controller waits for its listener and its runners to go, and then deletes the scale set from GitHub with the credentials in
            spec.githubConfigSecret. It only logs a failure.
          advice: >-
            Check that this Secret exists and that GitHub still accepts it, and look for the listener in the controller's namespace.
            Otherwise delete the scale set in GitHub, and remove the finalizer.
        loss: the scale set stays in GitHub, and its Secret, roles and account keep their finalizer
  - kinds: [EphemeralRunner.actions.github.com]
    finalizers:
      - names: [ephemeralrunner.actions.github.com/runner-registration-finalizer]
        removedBy: *controller
        takesMinutes: 15
        ifSilent:
          means: >-
            The controller has to remove the runner from GitHub, which refuses while its job runs. It also needs the credentials in
            spec.githubConfigSecret, and only logs a failure.
          advice: >-
            Let the job finish, or cancel it. Check that the Secret exists and that GitHub still accepts it. Otherwise remove the runner in
            GitHub, and then the finalizer.
        loss: the runner stays registered in GitHub, and a job that it runs is cut off
      - names: [ephemeralrunner.actions.github.com/finalizer]
        removedBy: *controller
        loss: the Pods and Secrets that its job made can be left behind
  - kinds: [EphemeralRunnerSet.actions.github.com, AutoscalingListener.actions.github.com]
    finalizers:
      - names:
          [ephemeralrunnerset.actions.github.com/finalizer, autoscalinglistener.actions.github.com/finalizer]
        removedBy: *controller
        waitsForOthers: true
        loss: what the controller made for it goes in no order, or is left behind
        certainty: likely
  - kinds: [Secret, ServiceAccount, '*.rbac.authorization.k8s.io']
    finalizers:
      - names: [actions.github.com/cleanup-protection]
        removedBy: *controller
        waitsForOthers: true
        takesMinutes: 15
        ifSilent:
          means: The chart adds it, and the controller removes it only as the last step of deleting the release's AutoscalingRunnerSet.
          advice: Find out what holds that AutoscalingRunnerSet. If it is gone, or was never created, remove the finalizer.
        loss: a scale set that still exists can no longer remove its runners from GitHub
        destroysNothing: true
  - kinds: [Pod]
    finalizers:
      - names: [actions.summerwind.dev/runner-pod]
        removedBy: { name: Actions Runner Controller }
        ifSilent:
          means: The controller keeps a runner's Pod until it has removed the runner from GitHub.
          advice: Let the runner's job finish, and check the controller's credentials. Otherwise remove the runner in GitHub, and then the finalizer.
        loss: the runner stays registered in GitHub
        certainty: likely
