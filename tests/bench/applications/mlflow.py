"""MLflow: an experiment's grid of runs, and one run."""

import json

from tests.bench.applications.server import View, python_with

_RUNS = 60
_START = 1_780_000_000_000


def start(server):
    server.env["MLFLOW_DISABLE_TELEMETRY"] = "true"
    server.env["MLFLOW_SERVER_ENABLE_JOB_EXECUTION"] = "false"
    server.env["MLFLOW_MODEL_CATALOG_URI"] = ""
    server.start(
        *[
            python_with("mlflow==3.19.0"),
            "-m",
            "mlflow",
            "server",
            "--host=127.0.0.1",
            f"--port={server.port}",
        ],
        *["--workers=1", "--backend-store-uri=sqlite:///runs.db", f"--cors-allowed-origins={server.origin}"],
        f"--allowed-hosts=mlflow.test:{server.port},127.0.0.1:{server.port}",
    )

    def api(path, **data):
        return json.loads(server.send(f"/api/2.0/mlflow/{path}", data))

    experiment = api("experiments/create", name="Ripeness")["experiment_id"]
    for n in range(_RUNS):
        created = api(
            "runs/create", experiment_id=experiment, run_name=f"trial-{n:02}", start_time=_START - n
        )
        run = created["run"]["info"]["run_id"]
        metrics = [{"key": "accuracy", "value": 0.875, "timestamp": _START, "step": 0}]
        api("runs/log-batch", run_id=run, metrics=metrics, params=[{"key": "optimiser", "value": "adamw"}])
        api("runs/update", run_id=run, status="FINISHED", end_time=_START + 9000)
    runs = f"/#/experiments/{experiment}/runs"
    return [
        View("runs", runs, ["Run Name", "Duration", *(f"trial-{n:02}" for n in range(_RUNS))]),
        View("run", f"{runs}/{run}", ["accuracy", "0.875", "optimiser", "adamw", "Finished"]),
    ]
