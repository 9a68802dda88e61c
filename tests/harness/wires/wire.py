"""What most providers' protocols have in common."""


class Wire:
    content_type = "text/event-stream"

    def key(self, headers):
        return headers.get("authorization", "").removeprefix("Bearer ")

    def model(self, request):
        return request.body["model"]

    def schemas(self, body):
        return {t["function"]["name"]: t["function"]["parameters"] for t in body.get("tools", [])}

    def refusal(self, refuse):
        """Its status, headers and body."""
        headers = {"Retry-After": refuse.retry_after} if refuse.retry_after else {}
        return refuse.status, headers, self.error(refuse)
