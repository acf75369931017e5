from tests.support import depot
from tests.support.server import Served, until


def test_a_worker_forgets_the_request_counts_of_users_who_have_left():
    with Served([depot.depot], request_rate="5/second", recovery_seconds=0.05) as service:

        def remembered(user):
            service.client("still-here").get("/v1/me")
            return any(user in key for key in list(service.worker.rate_limit("requests", "5/second")._uses))

        service.client("leaver").get("/v1/me").raise_for_status()
        assert any("leaver" in key for key in list(service.worker.rate_limit("requests", "5/second")._uses))
        until(lambda: not remembered("leaver"))
