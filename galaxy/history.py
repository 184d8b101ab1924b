"""A user's history on a running server, for the tests and the benchmarks."""

from bioblend.galaxy import GalaxyInstance


class History:
    def __init__(self, server, folder):
        self.galaxy, self.folder = GalaxyInstance(server.url, server.key), folder
        self.id = self.galaxy.histories.create_history()["id"]

    def upload(self, path, kind, name=None):
        reply = self.galaxy.tools.upload_file(
            str(path), self.id, file_type=kind, file_name=name or path.name
        )
        return {"src": "hda", "id": reply["outputs"][0]["id"]}

    def finished(self, dataset):
        return self.galaxy.datasets.wait_for_dataset(
            dataset["id"], maxwait=7200, interval=1, check=False
        )

    def fetch(self, dataset):
        assert (shown := self.finished(dataset))["state"] == "ok", shown["misc_info"]
        path = self.folder / dataset["id"]
        path.write_bytes(self.galaxy.datasets.download_dataset(dataset["id"]))
        return path

    def predict(self, inputs):
        outputs = self.galaxy.tools.run_tool(self.id, "enzyclass_predict", inputs)["outputs"]
        return next(own for own in outputs if own["output_name"] == "predictions")

    def invoke(self, name, inputs):
        (workflow,) = self.galaxy.workflows.get_workflows(name=f"enzyclass: {name}")
        run = self.galaxy.workflows.invoke_workflow(
            workflow["id"], inputs, history_id=self.id, inputs_by="name"
        )
        self.galaxy.invocations.wait_for_invocation(run["id"], interval=1)
        return self.galaxy.invocations.show_invocation(run["id"])["outputs"]
