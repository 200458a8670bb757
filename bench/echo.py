"""The ceiling: a bare Starlette JSON echo, under the uvicorn options of `emberwheel serve`."""

import sys

import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route


async def echo(request):
    return JSONResponse(await request.json())


if __name__ == "__main__":
    uvicorn.run(
        Starlette(routes=[Route("/", echo, methods=["POST"])]),
        host="127.0.0.1",
        port=int(sys.argv[1]),
        loop="uvloop",
        http="httptools",
        ws="none",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=75,
    )
