"""Exports as bytes, made in this process."""

from examsmith.lms.canvas import canvas_export
from examsmith.lms.moodle import moodle_export
from examsmith.lms.moodle_backup import backup_export


def moodle_xml(*arguments, **options):
    return moodle_export(*arguments, **options).done()


def moodle_backup(*arguments, **options):
    return backup_export(*arguments, **options).done()


def canvas_zip(*arguments, **options):
    return canvas_export(*arguments, **options).done()
