# The template is judged by the spark-application policy.
apiVersion: tidegate.dev/v1
kind: Policy
metadata:
  name: scheduled-spark-application
spec:
  match:
    kinds: [sparkoperator.k8s.io/ScheduledSparkApplication]

  params:
    # A run's name may have 63 characters, and adds a dash and up to 19 digits to the schedule's.
    longestName: 43

  defaults:
    spec:
      concurrencyPolicy: Allow

  schema:
    properties:
      spec:
        required: [schedule, template]
        properties:
          schedule: {description: "say when to run, such as \"0 3 * * *\""}
          template: {description: give the spec of the SparkApplication to run}
          concurrencyPolicy: {enum: [Allow, Forbid, Replace]}
          successfulRunHistoryLimit: {minimum: 0}
          failedRunHistoryLimit: {minimum: 0}

  rules:
    - name: name
      field: metadata.name
      assert: size(value) <= params.longestName && !format.dns1035Label().validate(value).hasValue()
      message: >-
        each run adds its time to this name, so use at most {{ params.longestName }} characters (this has
        {{ size(value) }}), of lower-case letters, digits and '-', with a letter first and no '-' last
    - name: schedule
      field: spec.schedule
      assert: "!spark.scheduleProblem(value).hasValue()"
      message: "{{ spark.scheduleProblem(value) }}"
    - name: time-zone
      field: spec.timeZone
      assert: spark.isTimeZone(value)
      message: use an IANA name such as Europe/Paris, or UTC
    - name: two-time-zones
      action: warn
      field: spec.timeZone
      assert: value == '' || !object.spec.?schedule.orValue('').matches('^(CRON_)?TZ=')
      message: has no effect, since the schedule names a zone of its own; keep one
    - name: endless-runs
      action: warn
      field: spec.template.restartPolicy.type
      assert: value != 'Always'
      message: a run that always restarts never ends; use OnFailure or Never
